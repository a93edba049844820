//! Real Drillbits with ZooKeeper on loopback, and users who put queries to them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::maven;
use crate::support::{PROBE, java};

const FIRST_PORT: u64 = 24_000;
/// Drill reads the queue options anew every five seconds.
const QUEUE_REFRESH: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, PartialEq)]
pub struct Machine {
    pub nodes: u64,
    pub cores: u64,
    pub direct_mib: u64,
}

struct Jvm {
    child: Child,
    lines: BufReader<ChildStdout>,
}

pub struct Cluster {
    class_path: String,
    tables: PathBuf,
    work: PathBuf,
    users: Jvm,
    zookeeper: String,
    drillbits: Vec<Jvm>,
    machine: Option<Machine>,
    starts: u64,
    port: u64,
    has_queues: bool,
}

impl Jvm {
    fn start(command: &mut Command, log: PathBuf) -> Self {
        let log = File::options().create(true).append(true).open(log).unwrap();
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(log).spawn().expect("Java 17 is needed");
        Self { lines: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn answer(&mut self) -> Value {
        let mut line = String::new();
        self.lines.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("a JVM ended; see the logs in probe/target/field")
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Cluster {
    /// With its tables, and no Drillbit yet.
    pub fn new() -> Self {
        let class_path = maven::class_path(PROBE, &[]);
        let target = maven::folder(PROBE).join("target");
        let (tables, work) = (target.join("tables"), target.join("field"));
        if !tables.exists() {
            maven::run(PROBE, java(&class_path).arg("Tables").arg(&tables));
        }
        if work.exists() {
            fs::remove_dir_all(&work).unwrap();
        }
        fs::create_dir(&work).unwrap();
        let mut command = java(&class_path);
        command.args(["-Xmx512M", "-XX:MaxDirectMemorySize=2G", "Users"]).arg(&work);
        let mut users = Jvm::start(&mut command, work.join("users.log"));
        Self {
            zookeeper: format!("127.0.0.1:{}", users.answer()),
            class_path,
            tables,
            work,
            users,
            drillbits: Vec::new(),
            machine: None,
            starts: 0,
            port: 0,
            has_queues: false,
        }
    }

    /// Keeps the running Drillbits if they are of this kind.
    pub fn start(&mut self, machine: Machine) {
        if self.machine == Some(machine) {
            return;
        }
        self.drillbits.clear();
        self.starts += 1;
        self.drillbits = (0..machine.nodes).map(|node| self.drillbit(machine, node)).collect();
        for drillbit in &mut self.drillbits {
            self.port = drillbit.answer().as_u64().unwrap();
        }
        self.machine = Some(machine);
        self.has_queues = false;
    }

    fn drillbit(&self, machine: Machine, node: u64) -> Jvm {
        let port = FIRST_PORT + 20 * (self.starts % 100) + 10 * node;
        let mut command = java(&self.class_path);
        command
            .args(["-Xmx1536M", "-Xmn256M"])
            .arg(format!("-XX:MaxDirectMemorySize={}M", machine.direct_mib))
            .arg(format!("-XX:ActiveProcessorCount={}", machine.cores))
            .arg("Node")
            .args([&self.tables, &self.work.join(format!("start{}", self.starts))])
            .args([self.zookeeper.clone(), format!("start{}", self.starts), port.to_string()]);
        Jvm::start(&mut command, self.work.join("drillbit.log"))
    }

    /// Makes these the only system options that are set.
    pub fn configure(&mut self, statements: &[String]) {
        let session = [&["ALTER SYSTEM RESET ALL".to_owned()], statements].concat();
        self.run(&[session]).unwrap();
        let has_queues = statements.iter().any(|statement| statement.contains("exec.queue"));
        if has_queues || self.has_queues {
            sleep(QUEUE_REFRESH);
        }
        self.has_queues = has_queues;
    }

    /// Runs the sessions at once, and gives their last queries' ids or their errors. Netty's pool
    /// can stay full after a failure, so the next `start` is then a real one.
    pub fn run(&mut self, sessions: &[Vec<String>]) -> Result<Vec<String>, String> {
        let request = json!({"port": self.port, "sessions": sessions});
        writeln!(self.users.child.stdin.as_ref().unwrap(), "{request}").unwrap();
        let outcomes = self.users.answer();
        let all = |field: &str| {
            let texts = outcomes.as_array().unwrap().iter().filter_map(|it| it[field].as_str());
            texts.map(|text| self.without_paths(text)).collect::<Vec<_>>()
        };
        let (ids, errors) = (all("id"), all("error"));
        match errors.into_iter().next() {
            None => Ok(ids),
            Some(error) => {
                self.machine = None;
                self.drillbits.clear();
                Err(error)
            }
        }
    }

    /// A Drillbit stores it just after the query's end.
    pub fn profile(&self, id: &str) -> Value {
        let file = self.work.join(format!("start{}/store/profiles/{id}.sys.drill", self.starts));
        let stored = (0..100).find_map(|_| {
            sleep(Duration::from_millis(200));
            serde_json::from_str(&self.without_paths(&fs::read_to_string(&file).ok()?)).ok()
        });
        stored.expect("no profile was stored")
    }

    fn without_paths(&self, text: &str) -> String {
        text.replace(self.tables.parent().unwrap().to_str().unwrap(), "/data")
    }
}
