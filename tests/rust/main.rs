//! The core and the command line, without a JVM. One module for each hazard.

mod applications;
mod class_path_header;
mod closing;
#[cfg(feature = "cli")]
mod command_line;
mod damage;
mod directories;
mod inspection;
mod laziness;
mod limits;
mod manifests;
mod names;
mod order;
mod parallel_opening;
mod support;
mod syntax;
mod versions;
mod zip_layouts;
