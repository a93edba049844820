//! Kylin's queue, and the others that a scheduler's file lists.

use std::rc::Rc;

use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, InputSpec, InputType, Item, NOT_GIVEN, Value};
use crate::text::Text;
use crate::{members, text};

const NO_LIMIT: &str = "no limit";
const THE_CLUSTERS: &str = "as the cluster's";

pub static QUEUE: Input<Rc<str>> =
    Input::text("build.spark.yarn.queue", "Queue", "default", queue_name).help(
        "Picks the queue in a pasted scheduler file. Sparder is taken to run in the same one.",
    );
pub static QUEUE_PATH: Input<Option<Rc<str>>> = path("queue_path").optional(NOT_GIVEN);
pub static QUEUE_SHARE: Input<f64> = Input::fraction("queue_share", "Guaranteed share", 1.0)
    .help("What Kylin's queue keeps when the others are busy. The verdict rests on it.")
    .measure(
        "Absolute Configured Capacity, or Steady Fair Share, on the ResourceManager's scheduler \
         page",
    )
    .hardware();
pub static QUEUE_MIN_MEMORY: Input<Option<Bytes>> = amount("queue_min_memory", "Guaranteed memory")
    .help("A guarantee as an amount. Beside a share, the larger counts.")
    .optional(NOT_GIVEN);
pub static QUEUE_MAX_SHARE: Input<f64> = Input::fraction("queue_max_share", "Maximum share", 1.0)
    .help("How far the queue may grow when the others are idle.")
    .hardware();
pub static QUEUE_MAX_VCORE_SHARE: Input<Option<f64>> =
    Input::fraction("queue_max_vcore_share", "Maximum share of vcores", 1.0)
        .help("Where it differs from the share of memory.")
        .hardware()
        .optional("the same");
pub static QUEUE_MAX_MEMORY: Input<Option<Bytes>> = amount("queue_max_memory", "Maximum memory")
    .help("A cap as an amount, which more nodes do not raise.")
    .optional(NO_LIMIT);
pub static QUEUE_MAX_VCORES: Input<Option<u64>> =
    Input::count("queue_max_vcores", "Maximum vcores", 64)
        .slider(1, 4096)
        .help("It limits only where the scheduler counts vcores.")
        .hardware()
        .optional(NO_LIMIT);
pub static QUEUE_CONTAINER: Input<Option<Bytes>> =
    Input::size("queue_max_container", "The queue's largest container", Bytes::gib(8), Unit::GiB)
        .engine_unit(Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(2), Bytes::gib(512))
        .help("Its own `maximum-allocation-mb` or `maxContainerAllocation`.")
        .optional(THE_CLUSTERS);
pub static QUEUE_CONTAINER_VCORES: Input<Option<u64>> =
    Input::count("queue_max_container_vcores", "Most vcores in its containers", 4)
        .range(1, 4096)
        .slider(1, 128)
        .help("Its own `maximum-allocation-vcores` or `maxContainerAllocation`.")
        .optional(THE_CLUSTERS);
pub static USER_LIMIT_FACTOR: Input<f64> =
    Input::real("user_limit_factor", "User limit factor", 1.0)
        .range(0, 1000)
        .slider(0.5, 10.0)
        .help(
            "Capacity's `user-limit-factor`: how many times the guarantee Kylin's one user may \
             take.",
        );
pub static MASTER_SHARE: Input<Option<f64>> =
    Input::fraction("max_am_share", "Share for application masters", 0.1)
        .help("Capacity's `maximum-am-resource-percent` (10%) or Fair's `maxAMShare` (50%).")
        .measure("`grep -iE -A1 'maximum-am-resource|maxAMShare' $HADOOP_CONF_DIR/*-scheduler.xml`")
        .auto();

pub static LISTED_PATH: Input<Rc<str>> = path("path");

/// A listed queue has a copy of each limit, which advice never changes.
macro_rules! listed_limits {
    ($($limit:ident as $copy:ident: $type:ty),*) => {
        $(static $copy: Input<$type> = $limit.copy_as($limit.spec.key).hardware();)*
        pub static QUEUES: Group =
            Group::optional("queues", "listed queue", members![LISTED_PATH, $($copy),*]);
        /// Each limit of Kylin's queue, and its copy in a listed one.
        pub static QUEUE_LIMITS: &[(&InputSpec, &InputSpec)] = &[$((&$limit.spec, &$copy.spec)),*];
    };
}

listed_limits!(
    QUEUE_SHARE as SHARE: f64,
    QUEUE_MIN_MEMORY as MIN_MEMORY: Option<Bytes>,
    QUEUE_MAX_SHARE as MAX_SHARE: f64,
    QUEUE_MAX_VCORE_SHARE as MAX_VCORE_SHARE: Option<f64>,
    QUEUE_MAX_MEMORY as MAX_MEMORY: Option<Bytes>,
    QUEUE_MAX_VCORES as MAX_VCORES: Option<u64>,
    QUEUE_CONTAINER as CONTAINER: Option<Bytes>,
    QUEUE_CONTAINER_VCORES as CONTAINER_VCORES: Option<u64>,
    USER_LIMIT_FACTOR as USER_LIMIT: f64,
    MASTER_SHARE as MASTERS: Option<f64>
);

/// The limits of the queue that Kylin submits to. When another listed queue is named after the
/// scheduler's file was read, its limits replace those that the file gave and nobody has changed.
#[derive(Clone, Copy)]
pub struct KylinsQueue<'a> {
    top: Item<'a>,
    /// The queue whose limits were read, and the one that is named now.
    switch: Option<(Item<'a>, Item<'a>)>,
}

impl<'a> KylinsQueue<'a> {
    pub fn of(top: Item<'a>) -> Self {
        let listed =
            |name: &str| top.items(&QUEUES).find(|it| is_named(&it.get(&LISTED_PATH), name));
        let name = top.get(&QUEUE);
        let read = top.get(&QUEUE_PATH).filter(|path| !is_named(path, &name));
        Self { top, switch: read.and_then(|path| listed(&path).zip(listed(&name))) }
    }

    /// `None` unless a scheduler's file or the user has given it for this queue.
    pub fn path(self) -> Option<Rc<str>> {
        match self.switch {
            Some((_, named)) => Some(named.get(&LISTED_PATH)),
            None => self.top.get(&QUEUE_PATH).filter(|path| is_named(path, &self.top.get(&QUEUE))),
        }
    }

    pub fn get<T: InputType>(self, input: &'static Input<T>) -> T {
        T::from_value(self.set_value(&input.spec).cloned().or_else(|| input.spec.default()))
    }

    pub fn set_value(self, input: &InputSpec) -> Option<&'a Value> {
        let own = self.top.set_value(input);
        let copy = || QUEUE_LIMITS.iter().find(|(limit, _)| *limit == input).map(|pair| pair.1);
        match self.switch.and_then(|switch| Some((switch, copy()?))) {
            Some(((read, named), copy)) if read.set_value(copy) == own => named.set_value(copy),
            _ => own,
        }
    }
}

/// Whether a job that is submitted to `name` runs in the queue with this full path.
pub fn is_named(path: &str, name: &str) -> bool {
    path.strip_suffix(name).is_some_and(|parents| parents.is_empty() || parents.ends_with('.'))
}

const fn path(key: &'static str) -> Input<Rc<str>> {
    Input::text(key, "Full path of the queue", "root.default", queue_name)
        .help("As the scheduler's file has it, such as root.prod.kylin.")
        .hardware()
}

const fn amount(key: &'static str, label: &'static str) -> Input<Bytes> {
    Input::size(key, label, Bytes::gib(256), Unit::GiB)
        .slider(Bytes::gib(8), Bytes::gib(8192))
        .hardware()
}

fn queue_name(name: &str) -> Result<(), Text> {
    let is_plain = |part: &str| {
        !part.is_empty() && part.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c))
    };
    if name.len() <= 200 && name.split('.').all(is_plain) {
        return Ok(());
    }
    Err(text!("Enter up to 200 letters, digits, - and _, with dots between nested queues."))
}
