//! Native methods for the questions in `inspect`. Java passes the classes of the records to make.

use jni::Env;

use super::convert::{Class, Object, Objects, array};
use super::guard::Answer;
use super::handle::Handle;
use super::raw::find_class;
use super::records::record;
use super::searches::Search;
use crate::class_file;
use crate::inspect::{self, Location};

fn locations(env: &Env<'_>, class: Class, locations: &[Location]) -> Answer<Objects> {
    array(env, class, locations, |location| {
        record(
            env,
            class,
            &[&location.name, &location.element, &location.entry],
        )
    })
}

pub fn list(
    env: &mut Env<'_>,
    search: Handle<Search>,
    prefix: String,
    location: Class,
) -> Answer<Objects> {
    let files = inspect::list(&search.get()?.class_path, &prefix)?;
    locations(env, location, &files)
}

/// For each conflict, an array of its differing copies in search order.
pub fn conflicts(env: &mut Env<'_>, search: Handle<Search>, location: Class) -> Answer<Objects> {
    let conflicts = inspect::conflicts(&search.get()?.class_path)?;
    let class = find_class(env, c"java/lang/Object")?;
    array(env, class, &conflicts, |conflict| {
        let copies = [std::slice::from_ref(&conflict.winner), &conflict.hidden].concat();
        Ok(Object(locations(env, location, &copies)?.0))
    })
}

pub fn explain(
    env: &mut Env<'_>,
    search: Handle<Search>,
    class_name: String,
    location: Class,
    findings: Class,
) -> Answer<Object> {
    let found = inspect::explain(&search.get()?.class_path, &class_file(&class_name))?;
    let copies = locations(env, location, &found.copies)?;
    record(env, findings, &[&copies, &found.notes])
}

fn footprint(search: &Handle<Search>) -> (usize, usize) {
    let open = search.get().map(|search| search.class_path.footprint());
    open.unwrap_or_default()
}

pub fn jars_open(_: &mut Env<'_>, search: Handle<Search>) -> Answer<i64> {
    Ok(footprint(&search).0 as i64)
}

pub fn index_bytes(_: &mut Env<'_>, search: Handle<Search>) -> Answer<i64> {
    Ok(footprint(&search).1 as i64)
}
