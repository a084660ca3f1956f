//! The JVM's heap, shown to [`crate::retention`] through JVMTI.

use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{ptr, thread};

use jni::Env;
use jni::sys::{jint, jlong};
use jvmti_bindings::sys::jvmti::*;

use super::census::Census;
use super::convert::{self, Loader};
use super::guard::{Answer, Failure};
use super::jvmti::Environment;
use super::raw::{find_class, jni};
use super::records::record;
use crate::retention::{Class, Frame, Heap, Link, Object, Root, Search, Tag, Verdict};

/// A new `result`, made from a verdict's name and the steps; null if the loader has gone. The loader
/// comes in a `Reference`, since an argument would be a root.
pub fn why_retained(
    env: &mut Env<'_>,
    reference: convert::Object,
    system_loader: Loader,
    result: convert::Class,
) -> Answer<Option<convert::Object>> {
    let class = find_class(env, c"java/lang/ref/Reference")?;
    // SAFETY: Java passes a `Reference`, whose method takes nothing and returns an object.
    let loader = unsafe {
        let get = jni!(
            env,
            GetMethodID,
            class.0,
            c"get".as_ptr(),
            c"()Ljava/lang/Object;".as_ptr()
        )?;
        jni!(env, CallObjectMethodA, reference.0, get, ptr::null())?
    };
    if loader.is_null() {
        return Ok(None);
    }
    // SAFETY: this is the running JVM, and the environment gets no event callbacks.
    let jvmti = unsafe { Environment::new(env.get_java_vm()?.get_raw()) }?;
    jvmti.add_capabilities_with(|wanted| wanted.set_can_tag_objects(true))?;
    let search = Census::take(env, &jvmti, Loader(loader), system_loader)?;
    // SAFETY: null names this thread, whose top frame is this native method.
    let own_method = unsafe { jvmti.get_frame_location(ptr::null_mut(), 0) }?
        .0
        .addr();
    let retention = search.run(&mut LiveHeap { jvmti, own_method })?;

    let verdict = String::from(match retention.verdict {
        Verdict::Strong => "STRONG",
        Verdict::Soft => "SOFT",
        Verdict::Unknown => "UNKNOWN",
    });
    record(env, result, &[&verdict, &retention.steps]).map(Some)
}

struct LiveHeap {
    jvmti: Environment,
    /// Its JNI locals are the census's, and keep nothing alive once it returns.
    own_method: usize,
}

struct Walk<'search> {
    search: &'search mut Search,
    own_method: usize,
    outcome: thread::Result<()>,
}

impl Heap for LiveHeap {
    type Error = Failure;

    fn walk(&mut self, search: &mut Search) -> Answer<()> {
        let mut walk = Walk {
            search,
            own_method: self.own_method,
            outcome: Ok(()),
        };
        let callbacks = jvmtiHeapCallbacks {
            heap_reference_callback: Some(on_reference),
            ..Default::default()
        };
        let (all, data) = (ptr::null_mut(), (&raw mut walk).cast());
        // SAFETY: `on_reference` takes `data` for a `Walk`, which outlives the call.
        unsafe { self.jvmti.follow_references(0, all, all, &callbacks, data) }?;
        walk.outcome.map_err(|panic| resume_unwind(panic))
    }

    fn thread_name(&mut self, thread: Tag) -> Option<String> {
        let (threads, _) = self.jvmti.get_objects_with_tags(&[thread.into()]).ok()?;
        // SAFETY: it is a live local reference, and JVMTI checks that it is a thread's.
        unsafe { self.jvmti.get_thread_info(*threads.first()?) }
            .ok()?
            .name
    }

    fn method_name(&mut self, method: usize) -> Option<String> {
        let method = ptr::with_exposed_provenance_mut(method);
        // SAFETY: the JVM gave this ID, and refuses one that is null or whose class has gone.
        unsafe {
            let class = self.jvmti.get_method_declaring_class(method).ok()?;
            let (signature, _) = self.jvmti.get_class_signature(class).ok()?;
            let (name, ..) = self.jvmti.get_method_name(method).ok()?;
            Some(format!("{}.{name}", Class::name_of(&signature)))
        }
    }
}

/// Runs while the JVM stands still, so it may call neither JNI nor JVMTI.
unsafe extern "system" fn on_reference(
    kind: jvmtiHeapReferenceKind,
    info: *const jvmtiHeapReferenceInfo,
    class: jlong,
    referrer_class: jlong,
    _size: jlong,
    tag: *mut jlong,
    referrer_tag: *mut jlong,
    _length: jint,
    data: *mut c_void,
) -> jint {
    // SAFETY: `data` is `LiveHeap::walk`'s, and the JVM makes one call at a time. `tag` is valid;
    // `referrer_tag` is too, unless it is null for a root. They may be equal, so neither becomes a
    // reference. `info` is valid for the kinds that `note` reads it for.
    unsafe {
        let walk = &mut *data.cast::<Walk<'_>>();
        let (own, other) = (Cell::new(*tag as Tag), Cell::new(0));
        let referrer = if tag == referrer_tag { &own } else { &other };
        if !referrer_tag.is_null() {
            referrer.set(*referrer_tag as Tag);
        }
        let from = Object {
            class: referrer_class as Tag,
            tag: referrer,
        };
        let to = Object {
            class: class as Tag,
            tag: &own,
        };
        let enters = catch_unwind(AssertUnwindSafe(|| note(walk, kind, info, from, to)));
        *tag = own.get().into();
        if !referrer_tag.is_null() {
            *referrer_tag = referrer.get().into();
        }
        match enters {
            Ok(true) => JVMTI_VISIT_OBJECTS,
            Ok(false) => 0,
            Err(panic) => {
                walk.outcome = Err(panic);
                JVMTI_VISIT_ABORT
            }
        }
    }
}

/// # Safety
/// `info` is what the JVM passed with `kind`.
unsafe fn note(
    walk: &mut Walk<'_>,
    kind: jvmtiHeapReferenceKind,
    info: *const jvmtiHeapReferenceInfo,
    from: Object<'_>,
    to: Object<'_>,
) -> bool {
    let search = &mut *walk.search;
    let variable = |thread: jlong, method: *mut c_void| {
        Root::Variable(Frame {
            thread: thread as Tag,
            method: method.expose_provenance(),
        })
    };
    // SAFETY: each kind reads its own member of the union.
    unsafe {
        match kind {
            JVMTI_HEAP_REFERENCE_FIELD => {
                search.reference(from, Link::Field((*info).field.index as u32), to)
            }
            JVMTI_HEAP_REFERENCE_STATIC_FIELD => {
                search.reference(from, Link::Static((*info).field.index as u32), to)
            }
            ..JVMTI_HEAP_REFERENCE_JNI_GLOBAL => search.reference(from, Link::Unnamed, to),
            JVMTI_HEAP_REFERENCE_JNI_GLOBAL => search.root(Root::JniGlobal, to),
            JVMTI_HEAP_REFERENCE_THREAD => search.root(Root::Thread, to),
            JVMTI_HEAP_REFERENCE_STACK_LOCAL => {
                let local = (*info).stack_local;
                search.root(variable(local.thread_tag, local.method), to)
            }
            JVMTI_HEAP_REFERENCE_JNI_LOCAL => match (*info).jni_local {
                local if local.method.addr() == walk.own_method => search.enters(to),
                local => search.root(variable(local.thread_tag, local.method), to),
            },
            _ => search.root(Root::Jvm, to),
        }
    }
}
