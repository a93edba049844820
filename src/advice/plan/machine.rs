//! The machine types that a plan chooses from.

use super::price_list;
use crate::quantity::{Bytes, Decimal};
use crate::sheet::Scenario;
use crate::text::Text;

const CORES: [u64; 6] = [4, 8, 16, 32, 64, 128];
const GIB_FOR_A_CORE: [u64; 3] = [2, 4, 8];
/// What a core counts as where there is no price.
const CORE_AS_MEMORY: Bytes = Bytes::gib(8);

#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub name: String,
    pub cores: u64,
    pub memory: Bytes,
    pub disk: Option<Bytes>,
    pub price: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Machines {
    /// Never empty.
    pub list: Vec<Machine>,
    pub currency: String,
    /// Whether the list is the user's.
    pub is_own: bool,
}

impl Machine {
    pub(super) fn size(&self) -> f64 {
        (self.memory + CORE_AS_MEMORY * self.cores).as_f64()
    }
}

impl Machines {
    /// The scenario's own list, or else the plain shapes.
    pub fn of(scenario: &Scenario) -> Result<Self, Text> {
        scenario.machines().map_or_else(|| Ok(Self::plain()), Self::read)
    }

    /// A table as a spreadsheet saves it. The error names the line and what is wrong with it.
    pub fn read(table: &str) -> Result<Self, Text> {
        price_list::read(table)
    }

    fn plain() -> Self {
        let shape = |cores: u64, gib: u64| Machine {
            name: format!("{cores}-core {gib} GiB"),
            cores,
            memory: Bytes::gib(gib),
            disk: None,
            price: None,
        };
        let shapes = |cores| GIB_FOR_A_CORE.map(|each| shape(cores, cores * each));
        Self {
            list: CORES.into_iter().flat_map(shapes).collect(),
            currency: String::new(),
            is_own: false,
        }
    }

    pub(super) fn only(&self, machine: &Machine) -> Self {
        Self { list: vec![machine.clone()], currency: self.currency.clone(), is_own: self.is_own }
    }

    /// Similar machines follow each other, so that one's answer is a guess at the next one's.
    pub(super) fn by_size(&self) -> Vec<&Machine> {
        let mut machines: Vec<_> = self.list.iter().collect();
        machines.sort_by_key(|machine| (machine.memory, machine.cores, machine.disk));
        machines
    }

    /// The table that a link keeps and the page lets the user edit. `read` reads it back.
    pub fn spelled(&self) -> String {
        let price = match self.currency.as_str() {
            "" => "price".to_owned(),
            currency => format!("price ({currency})"),
        };
        let row = |machine: &Machine| {
            [
                machine.name.clone(),
                machine.cores.to_string(),
                machine.memory.compact(),
                machine.disk.map(Bytes::compact).unwrap_or_default(),
                machine.price.map(|price| Decimal::shortest(price).plain()).unwrap_or_default(),
            ]
        };
        let header = ["name", "cores", "memory", "disk", &price].map(String::from);
        let mut table = csv::Writer::from_writer(Vec::new());
        for row in [header].into_iter().chain(self.list.iter().map(row)) {
            table.write_record(row).expect("every row has five cells");
        }
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    }
}
