//! The native methods, by their names in Java's `Native`.

use jni::Env;

use super::binding::{Function, register};
use super::convert::Class;
use super::guard::Answer;
use super::{
    agent, builtin_loaders, handle, heap, internals, jars, library, log_queue, lookups, reports,
    rewriting, searches,
};

pub fn bind(env: &Env<'_>, class: Class) -> Answer<()> {
    let bindings = [
        library::version.named(c"version"),
        library::configure.named(c"configure"),
        library::memory_held.named(c"memoryHeld"),
        handle::release.named(c"release"),
        log_queue::has_records.named(c"hasLog"),
        log_queue::take_records.named(c"takeLog"),
        searches::create.named(c"createSearch"),
        searches::close.named(c"closeSearch"),
        searches::add_url.named(c"addUrl"),
        searches::add_path.named(c"addPath"),
        searches::add_application.named(c"addApplication"),
        searches::add_plugin.named(c"addPlugin"),
        searches::require.named(c"require"),
        searches::use_profile.named(c"useProfile"),
        searches::copy_files.named(c"copyFiles"),
        searches::add_class_path.named(c"addClassPath"),
        searches::expand_wildcards.named(c"expandWildcards"),
        lookups::find_class.named(c"findClass"),
        lookups::find_resource.named(c"findResource"),
        lookups::describe_element.named(c"describeElement"),
        lookups::damage.named(c"damage"),
        lookups::supertypes.named(c"supertypes"),
        reports::list.named(c"list"),
        reports::conflicts.named(c"conflicts"),
        reports::explain.named(c"explain"),
        reports::jars_open.named(c"jarsOpen"),
        reports::index_bytes.named(c"indexBytes"),
        jars::hold.named(c"holdJar"),
        jars::open.named(c"openJar"),
        jars::describe.named(c"describeJar"),
        jars::file.named(c"jarFile"),
        jars::manifest.named(c"manifest"),
        jars::find_entry.named(c"findEntry"),
        jars::describe_entry.named(c"describeEntry"),
        jars::read_if_small.named(c"readIfSmall"),
        jars::open_stream.named(c"openStream"),
        jars::read_stream.named(c"readStream"),
        jars::skip_stream.named(c"skipStream"),
        builtin_loaders::is_builtin.named(c"isBuiltin"),
        builtin_loaders::is_redefined.named(c"isRedefined"),
        builtin_loaders::load_class_or_null.named(c"loadClassOrNull"),
        builtin_loaders::sees_on_class_path.named(c"seesOnClassPath"),
        heap::why_retained.named(c"whyRetained"),
        internals::get.named(c"getField"),
        internals::set.named(c"setField"),
        internals::invoke.named(c"invoke"),
        internals::overrides.named(c"overrides"),
        agent::define_engine.named(c"defineEngine"),
        rewriting::construct_instead.named(c"constructInstead"),
    ];
    register(env, class, &bindings)
}
