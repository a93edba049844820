//! A Drillbit's heap, direct memory and code cache. Mirrors `auto-setup.sh` and `drill-config.sh`.

use crate::quantity::Bytes;

pub const DEFAULT_HEAP: Bytes = Bytes::gib(4);
pub const DEFAULT_DIRECT: Bytes = Bytes::gib(8);
pub const DEFAULT_CODE_CACHE: Bytes = Bytes::gib(1);

/// The memory variables of `drill-env.sh`; `None` is unset.
#[derive(Clone, Copy, Default)]
pub struct Environment {
    pub cap: Option<Bytes>,
    pub heap: Option<Bytes>,
    pub direct: Option<Bytes>,
    pub code_cache: Option<Bytes>,
}

/// The sizes that the JVM is started with.
#[derive(Clone, Copy)]
pub struct Process {
    pub heap: Bytes,
    pub direct: Bytes,
    pub code_cache: Bytes,
    /// The parts that were set by hand add up to more than the cap, so the script stops.
    pub exceeds_cap: bool,
}

impl Process {
    pub fn total(&self) -> Bytes {
        self.heap + self.direct + self.code_cache
    }

    /// The whole GiB that a host can spare beside this heap and code cache.
    pub fn direct_memory_on(&self, host: Bytes) -> Bytes {
        let spare = split_of_host(host).total().saturating_sub(self.heap + self.code_cache);
        spare.down_to_multiple(Bytes::gib(1))
    }
}

impl Environment {
    pub fn start(&self) -> Process {
        self.cap.map_or_else(|| self.pass_through(), |cap| self.split(cap.whole_mib()))
    }

    fn pass_through(&self) -> Process {
        let estimate = self
            .heap
            .zip(self.direct)
            .map(|(heap, direct)| code_cache_for(heap.whole_mib() + direct.whole_mib()));
        Process {
            heap: self.heap.unwrap_or(DEFAULT_HEAP),
            direct: self.direct.unwrap_or(DEFAULT_DIRECT),
            code_cache: self.code_cache.or(estimate).unwrap_or(DEFAULT_CODE_CACHE),
            exceeds_cap: false,
        }
    }

    fn split(&self, cap: u64) -> Process {
        let code_cache = self.code_cache.unwrap_or(code_cache_for(cap)).whole_mib();
        let rest = |other: u64| cap.saturating_sub(other + code_cache);
        let direct = self.direct.map(Bytes::whole_mib);
        let heap = self
            .heap
            .map(Bytes::whole_mib)
            .or(direct.map(rest))
            .unwrap_or(heap_gib_for(cap / 1024) * 1024);
        let direct = direct.unwrap_or(rest(heap));
        Process {
            heap: Bytes::gib(heap / 1024),
            direct: Bytes::gib(direct / 1024),
            code_cache: Bytes::mib(code_cache),
            exceeds_cap: self.heap.and(self.direct).is_some() && heap + direct + code_cache > cap,
        }
    }
}

/// What to give a Drillbit on a host: the script's own split of all but a tenth, and at least 1 GiB.
pub fn split_of_host(host: Bytes) -> Process {
    let for_system = (host / 10).max(Bytes::gib(1));
    Environment { cap: Some(host.saturating_sub(for_system)), ..Environment::default() }.start()
}

fn code_cache_for(total_mib: u64) -> Bytes {
    let mib = match total_mib {
        ..=4096 => 512,
        4097..=10240 => 768,
        _ => 1024,
    };
    Bytes::mib(mib)
}

fn heap_gib_for(total_gib: u64) -> u64 {
    (-13.2 + 6.12 * (total_gib as f64).ln()).max(1.0).round() as u64
}
