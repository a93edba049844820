//! Reads the configuration, logs and `top` output of Kylin, Spark and YARN.

mod build_log;
mod capacity;
mod deployment;
mod environment;
mod fair;
mod messages;
mod properties;
mod queue;
mod spark_defaults;
mod top;
mod traces;
mod values;
mod yarn_site;

pub use messages::MESSAGES;

use crate::import::Reader;

/// In order of precedence. A log shows one past run, so the configuration wins over it; the scheduler's file needs
/// the queue's name.
pub static READERS: &[Reader] = &[
    Reader {
        kind: "Build log",
        command: "hdfs dfs -cat '/kylin/*/*/{job_tmp,spark_logs/driver}/JOB_ID/*/execute_output.json.*.log' \
                  | grep -iE 'spark conf|require cores|tasks required|layouts|when retry'",
        precedence: 0,
        recognise: build_log::recognise,
        read: build_log::read,
    },
    Reader {
        kind: "spark-defaults.conf",
        command: "cat $SPARK_HOME/conf/spark-defaults.conf",
        precedence: 1,
        recognise: spark_defaults::recognise,
        read: spark_defaults::read,
    },
    Reader {
        kind: "kylin.properties",
        command: "cat $KYLIN_HOME/conf/kylin.properties",
        precedence: 2,
        recognise: properties::recognise,
        read: properties::read,
    },
    Reader {
        kind: "kylin.properties.override",
        command: "cat $KYLIN_HOME/conf/kylin.properties.override",
        precedence: 3,
        recognise: properties::recognise_override,
        read: properties::read_override,
    },
    Reader {
        kind: "setenv.sh",
        command: "cat $KYLIN_HOME/conf/setenv.sh",
        precedence: 2,
        recognise: environment::recognise,
        read: environment::read,
    },
    Reader {
        kind: "yarn-site.xml",
        command: "cat $HADOOP_CONF_DIR/yarn-site.xml",
        precedence: 3,
        recognise: yarn_site::recognise,
        read: yarn_site::read,
    },
    deployment::EMR,
    deployment::AMBARI,
    deployment::CONTAINERS,
    deployment::VARIABLES,
    Reader {
        kind: "capacity-scheduler.xml",
        command: "cat $HADOOP_CONF_DIR/capacity-scheduler.xml",
        precedence: 4,
        recognise: capacity::recognise,
        read: capacity::read,
    },
    Reader {
        kind: "fair-scheduler.xml",
        command: "cat $HADOOP_CONF_DIR/fair-scheduler.xml",
        precedence: 5,
        recognise: fair::recognise,
        read: fair::read,
    },
    Reader {
        kind: "top",
        command: "top -b -c -n 1 -w 512",
        precedence: 6,
        recognise: top::recognise,
        read: top::read,
    },
];
