//! Every option of a plan fits, no smaller one does, and more data never costs less.

use headroom::advice::Adviser;
use headroom::advice::plan::{Plan, PlanOption};
use headroom::engines::{ADVISERS, adviser};
use headroom::sheet::outlook::NODES_DOWN;
use headroom::sheet::{Outcome, Scenario, Scope};

use crate::open;
use crate::support::seeded;

const MACHINES: &str =
    "name,cores,memory,disk,price\nsmall,8,32,2000,1\nwide,32,64,4000,3\nlarge,32,256,8000,5";

/// Each sheet's workload, with DATA in GiB and LOAD as queries or builds at once.
const WORKLOADS: [(&str, &str); 4] = [
    ("drill", "concurrency=LOAD&sorts=1&hash_joins=1&working_set=DATAG"),
    (
        "ignite",
        "table.1.columns=id+BIGINT,name+VARCHAR(100)&table.1.rows=DATAm&table.1.backups=1&concurrency=LOAD&operator.1.rows=100k",
    ),
    ("kylin", "builds=LOAD&source_size=DATAG&leaf_tasks=DATA&cuboids=100"),
    (
        "singlestore",
        "rowstore_data=DATAG&concurrency=LOAD&broadcasts=0&reshuffles=1&memory_per_query=64M",
    ),
];

fn question(adviser: &Adviser, data: u64, load: u64, more: &str) -> Scenario {
    let (_, workload) = WORKLOADS.iter().find(|(id, _)| *id == adviser.sheet.id).unwrap();
    let link = workload.replace("DATA", &data.to_string()).replace("LOAD", &load.to_string());
    let mut scenario = open(adviser.sheet, &(link + more));
    scenario.set_machines(Some(MACHINES.into()));
    scenario
}

fn plan(adviser: &Adviser, data: u64, load: u64, more: &str) -> Plan {
    adviser.plan(&question(adviser, data, load, more)).unwrap()
}

fn assert_is_the_fewest_that_fit(adviser: &Adviser, option: &PlanOption) {
    let (hardware, cluster) = (&adviser.sheet.hardware, open(adviser.sheet, &option.link));
    let nodes = Scope::TOP.cell(hardware.nodes);
    assert_eq!(cluster.set_value(nodes), nodes.at(option.nodes as f64).value.as_ref());
    assert_eq!(cluster.top().get(&NODES_DOWN), 1);
    assert!(cluster.evaluate().outcome().is_fit(), "{}", option.link);

    let fewer = option.nodes - (hardware.node_step)(cluster.top());
    if let Ok(smaller) = cluster.with(&[nodes.at(fewer as f64)]) {
        assert_eq!(smaller.evaluate().outcome(), Outcome::DoesNotFit, "{}", option.link);
    }
}

#[test]
fn every_option_fits_and_one_node_fewer_does_not() {
    let mut random = seeded();
    for adviser in ADVISERS {
        let mut options = 0;
        for _ in 0..12 {
            let growth = format!("&growth={}%25&months={}", random.u8(0..100), random.u8(0..25));
            let plan = plan(adviser, random.u64(1..1000), random.u64(1..12), &growth);
            assert_eq!(plan.options.len() + plan.ruled_out.len(), 3, "{}", plan.summary);
            assert!(plan.options.is_sorted_by_key(|option| option.cost));
            plan.options.iter().for_each(|option| assert_is_the_fewest_that_fit(adviser, option));
            options += plan.options.len();
        }
        assert!(options >= 24, "{} has {options} options in 12 plans", adviser.sheet.id);
    }
}

#[test]
fn more_data_load_or_growth_never_gets_a_cheaper_plan() {
    let mut random = seeded();
    let cost = |plan: Plan| plan.options.first().map_or(f64::INFINITY, |best| best.cost.unwrap());
    for adviser in ADVISERS {
        let mut rises = 0;
        for _ in 0..10 {
            let (data, load) = (random.u64(1..1000), random.u64(1..12));
            let base = cost(plan(adviser, data, load, ""));
            let larger = [
                plan(adviser, data + random.u64(1..=data), load, ""),
                plan(adviser, data, load + random.u64(1..5), ""),
                plan(adviser, data, load, "&growth=1&months=24"),
            ];
            for larger in larger {
                let link = format!("{}/#{}", larger.sheet, larger.link);
                let cost = cost(larger);
                assert!(cost >= base, "{link} costs {cost}, and {data} with {load} costs {base}");
                rises += u32::from(cost > base);
            }
        }
        assert!(rises >= 10, "{} hardly responds to its workload", adviser.sheet.id);
    }
}

#[test]
fn a_plan_made_from_one_of_its_options_is_the_same_plan() {
    for adviser in ADVISERS {
        let first = plan(adviser, 400, 4, "");
        let mut opened = open(adviser.sheet, &first.options.last().unwrap().link);
        opened.set_machines(Some(MACHINES.into()));
        let orders = |plan: &Plan| Vec::from_iter(plan.options.iter().map(PlanOption::order));
        assert_eq!(orders(&adviser.plan(&opened).unwrap()), orders(&first), "{}", first.sheet);
    }
}

#[test]
fn a_blank_sheet_is_asked_for_its_workload_and_not_for_hardware() {
    for adviser in ADVISERS {
        let plan = adviser.plan(&Scenario::new(adviser.sheet)).unwrap();
        assert_eq!(
            (plan.summary.outcome, plan.options.len()),
            (Outcome::Unknown, 0),
            "{}",
            plan.sheet
        );
        assert!(!plan.missing.is_empty());
        for key in plan.missing {
            assert_eq!(adviser.sheet.cell(&key).unwrap().input.role.word(), "workload", "{key}");
        }
    }
}

#[test]
fn the_month_of_the_first_limit_is_the_first_that_does_not_fit() {
    for adviser in ADVISERS {
        let link = plan(adviser, 400, 4, "&growth=0.5&months=18").options[0].link.clone();
        let cluster = open(adviser.sheet, &link);
        let month = cluster.evaluate_for_reading().forecast.first_limit_month.unwrap();
        let fits_in =
            |month: u64| open(adviser.sheet, &format!("{link}&months={month}")).evaluate().fits();
        assert!(month > 18 && fits_in(month - 1) && !fits_in(month), "{month}: {link}");
    }
}

#[test]
fn the_ticket_of_an_option_holds_the_plan_and_its_assumptions() {
    let singlestore = adviser("singlestore").unwrap();
    let best = &plan(singlestore, 400, 4, "&growth=0.5&months=18").options[0];
    let snippets = singlestore.snippets(&open(singlestore.sheet, &best.link), "page/");
    let ticket = &snippets.iter().find(|snippet| snippet.format == "markdown").unwrap().body;
    for words in ["## Plan", &best.order(), "grows by 50% a year", "any one node down"] {
        assert!(ticket.contains(words), "{words}\n{ticket}");
    }
}
