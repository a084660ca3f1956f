//! What a search must be told before it walks the heap: the classes, the threads, and the references
//! that HotSpot's walk leaves out.
//!
//! Every handle here is a local reference of the calling native method. They are kept, since a walk
//! enters the `Class` objects' own fields only by way of them.

use std::ffi::c_void;
use std::iter::successors;

use jni::Env;
use jni::sys::jobject;
use jvmti_bindings::env::Jvmti;
use jvmti_bindings::sys::jvmti::jvmtiError;

use super::convert::Loader;
use super::guard::Answer;
use super::raw::{find_class, jni, jni_infallible};
use crate::retention::{
    Class, Definer, Field, Frame, LOADER, Link, Search, Tag, class_position, class_tag,
};

type Handle = *mut c_void;

const STATIC: i32 = 0x8;
const DEEPEST_FRAME: i32 = 1024;
const MOST_PLANNED_HANDLES: i32 = 65_536;

pub struct Census<'call> {
    env: &'call Env<'call>,
    jvmti: &'call Jvmti,
    classes: Vec<Handle>,
    /// The system class loader and those above it.
    permanent_loaders: Vec<jobject>,
}

impl<'call> Census<'call> {
    pub fn take(
        env: &'call Env<'call>,
        jvmti: &'call Jvmti,
        suspect: Loader,
        system_loader: Loader,
    ) -> Answer<Search> {
        let class = find_class(env, c"java/lang/ClassLoader")?;
        // SAFETY: every handle is a live local reference of the kind that its place requires.
        unsafe {
            let parent = jni!(
                env,
                GetFieldID,
                class.0,
                c"parent".as_ptr(),
                c"Ljava/lang/ClassLoader;".as_ptr()
            )?;
            let above = |&loader: &jobject| {
                Some(jni_infallible!(env, GetObjectField, loader, parent))
                    .filter(|it| !it.is_null())
            };
            let permanent_loaders = successors(Some(system_loader.0), above).collect();
            let classes = jvmti.get_loaded_classes()?;
            let census = Self {
                env,
                jvmti,
                classes,
                permanent_loaders,
            };
            // Only `-Xcheck:jni` counts them, so a refusal changes nothing.
            jni!(env, EnsureLocalCapacity, MOST_PLANNED_HANDLES)?;
            jvmti.set_tag(suspect.0.cast(), LOADER.into())?;
            for (position, &class) in census.classes.iter().enumerate() {
                jvmti.set_tag(class, class_tag(position).into())?;
            }
            let classes = census.classes.iter().map(|&class| census.describe(class));
            let mut search = Search::new(classes.collect::<Answer<_>>()?);
            census.give_class_fields(&mut search)?;
            census.give_running_methods(&mut search)?;
            Ok(search)
        }
    }

    unsafe fn describe(&self, class: Handle) -> Answer<Class> {
        // SAFETY: the caller passes a class.
        unsafe {
            let (signature, _) = self.jvmti.get_class_signature(class)?;
            let loader = self.jvmti.get_class_loader(class)?;
            let is_same =
                |&other: &jobject| jni_infallible!(self.env, IsSameObject, loader.cast(), other);
            let is_hidden = signature.contains('.');
            let definer = if !loader.is_null() && self.tag_of(loader)? == LOADER {
                Definer::Suspect
            } else if !is_hidden && (loader.is_null() || self.permanent_loaders.iter().any(is_same))
            {
                Definer::Permanent
            } else {
                Definer::Other
            };
            jni_infallible!(self.env, DeleteLocalRef, loader.cast());
            let superclass =
                self.position(jni_infallible!(self.env, GetSuperclass, class.cast()).cast());
            let interfaces = if_prepared(self.jvmti.get_implemented_interfaces(class))?;
            Ok(Class {
                name: Class::name_of(&signature),
                definer,
                superclass,
                interfaces: interfaces
                    .into_iter()
                    .filter_map(|interface| self.position(interface))
                    .collect(),
                fields: self
                    .fields(class)?
                    .into_iter()
                    .map(|(_, field)| field)
                    .collect(),
            })
        }
    }

    unsafe fn fields(&self, class: Handle) -> Answer<Vec<(Handle, Field)>> {
        // SAFETY: the caller passes a class, and the IDs are of its own fields.
        unsafe {
            let describe = |id| {
                let (name, signature, _) = self.jvmti.get_field_name(class, id)?;
                let is_static = self.jvmti.get_field_modifiers(class, id)? & STATIC != 0;
                Ok((id, Field::new(name, &signature, is_static)))
            };
            if_prepared(self.jvmti.get_class_fields(class))?
                .into_iter()
                .map(describe)
                .collect()
        }
    }

    /// A `ClassValue` keeps its values in such a field.
    unsafe fn give_class_fields(&self, search: &mut Search) -> Answer<()> {
        // SAFETY: the fields are `Class`'s instance fields of reference types, read from classes.
        unsafe {
            let fields = self
                .fields(jni_infallible!(self.env, GetObjectClass, self.classes[0].cast()).cast())?;
            for (index, (id, _)) in (0..).zip(&fields).filter(|(_, (_, field))| field.leads_on) {
                for (position, class) in self.classes.iter().enumerate() {
                    let value = jni_infallible!(self.env, GetObjectField, class.cast(), id.cast());
                    if !value.is_null() {
                        let value = self.tagged(value.cast(), search)?;
                        search.give_reference(class_tag(position), Link::ClassField(index), value);
                    }
                }
            }
        }
        Ok(())
    }

    /// A running method keeps its class, even if no variable does.
    unsafe fn give_running_methods(&self, search: &mut Search) -> Answer<()> {
        for stack in self.jvmti.get_all_stack_traces(DEEPEST_FRAME)? {
            // SAFETY: the thread and the methods are JVMTI's, and it refuses one whose class has gone.
            unsafe {
                let thread = self.tagged(stack.thread, search)?;
                for method in stack.frames.iter().map(|frame| frame.method) {
                    let class = self.jvmti.get_method_declaring_class(method).ok();
                    if let Some(class) = class.and_then(|class| self.position(class)) {
                        search.give_running_method(
                            Frame {
                                thread,
                                method: method.expose_provenance(),
                            },
                            class,
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Where a class is in the list, if it is not null or new. Deletes the handle.
    unsafe fn position(&self, class: Handle) -> Option<usize> {
        // SAFETY: the caller passes null, which JVMTI refuses, or a class that it uses no more.
        unsafe {
            let tag = self.tag_of(class).ok();
            jni_infallible!(self.env, DeleteLocalRef, class.cast());
            class_position(tag?).filter(|&position| position < self.classes.len())
        }
    }

    /// Tags an object if need be. Only its first handle is kept.
    unsafe fn tagged(&self, object: Handle, search: &mut Search) -> Answer<Tag> {
        // SAFETY: the caller passes an object that it uses no more.
        unsafe {
            let mut tag = self.tag_of(object)?;
            if tag == 0 {
                let class =
                    self.position(jni_infallible!(self.env, GetObjectClass, object.cast()).cast());
                tag = search.new_tag(class.map_or(0, class_tag));
                self.jvmti.set_tag(object, tag.into())?;
            } else {
                jni_infallible!(self.env, DeleteLocalRef, object.cast());
            }
            Ok(tag)
        }
    }

    unsafe fn tag_of(&self, object: Handle) -> Answer<Tag> {
        // SAFETY: the caller passes a live handle.
        Ok(unsafe { self.jvmti.get_tag(object) }? as Tag)
    }
}

/// A class that is not prepared yet has no instances, and nothing in its static fields.
fn if_prepared<T>(members: Result<Vec<T>, jvmtiError>) -> Answer<Vec<T>> {
    match members {
        Err(jvmtiError::CLASS_NOT_PREPARED) => Ok(Vec::new()),
        other => Ok(other?),
    }
}
