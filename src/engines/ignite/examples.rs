//! Scenarios that the page offers. The first one opens it.

use crate::sheet::Example;

pub static EXAMPLES: &[Example] = &[
    Example {
        name: "Four reports sort 3 million rows each",
        link: "nodes=3&host_memory=32G&heap=8G&data_regions=16G&queryMemoryQuota=1536M&\
               globalMemoryQuota=6G&concurrency=4&operator.1.kind=sort&operator.1.columns=BIGINT,\
               +VARCHAR(60),+DECIMAL(12,2),+TIMESTAMP&operator.1.rows=3000000",
    },
    Example {
        name: "A sort is cancelled at its 3,693rd row",
        link: "heap=2G&queryMemoryQuota=1m&operator.1.kind=sort&operator.1.columns=INT,\
               +VARCHAR(100)&operator.1.rows=1000",
    },
    Example {
        name: "SELECT a, ? ... ORDER BY a pays for the parameter on every row",
        link: "heap=2G&queryMemoryQuota=1m&operator.1.kind=sort&operator.1.columns=INT,\
               +VARCHAR(1000)&operator.1.rows=1000",
    },
    Example {
        name: "Five sorts can peak together under the global quota",
        link: "heap=2G&globalMemoryQuota=8m&operator.1.kind=sort&operator.1.columns=INT,\
               +VARCHAR(100)&operator.1.rows=5000",
    },
    Example {
        name: "GROUP BY with 12 groups pays for 5 million rows",
        link: "heap=4G&queryMemoryQuota=512M&globalMemoryQuota=2G&operator.1.kind=hash_aggregate&\
               operator.1.columns=VARCHAR(12),+DECIMAL(12,2)&operator.1.rows=5000000&operator.1.\
               groups=12&operator.1.calls=numeric",
    },
    Example {
        name: "A quota breaks a two-phase COUNT",
        link: "nodes=3&heap=4G&queryMemoryQuota=512M&globalMemoryQuota=2G&operator.1.\
               kind=two_phase_aggregate&operator.1.calls=count&operator.1.placement=spread&\
               operator.1.rows=300000&operator.1.groups=500",
    },
    Example {
        name: "Dashboards and a nightly export fit alone, not together",
        link: "heap=8G&queryMemoryQuota=3G&globalMemoryQuota=4G&concurrency=30&operator.1.\
               kind=hash_join&operator.1.columns=INT,+VARCHAR(40)&operator.1.rows=200000&operator.\
               2.kind=hash_aggregate&operator.2.columns=VARCHAR(40),+DOUBLE&operator.2.\
               rows=250000&operator.2.groups=2000&operator.2.calls=numeric&class.2.operator.1.kind=result_set&class.2.\
               operator.1.columns=BIGINT,+VARCHAR(200),+TIMESTAMP&class.2.operator.1.rows=4000000",
    },
    Example {
        name: "At 32 GiB of heap every row grows",
        link: "heap=32G&queryMemoryQuota=2G&globalMemoryQuota=16G&operator.1.columns=INT,+INT,\
               +INT,+DATE,+BOOLEAN&operator.1.rows=14000000",
    },
    Example {
        name: "500 million orders with a backup, on six nodes",
        link: "nodes=6&host_memory=128G&heap=8G&data_regions=88G&table.1.name=orders&table.1.\
               rows=500m&table.1.columns=id+BIGINT,+customer+BIGINT,+status+VARCHAR(100),+total+\
               DECIMAL(12,2),+placed+TIMESTAMP&table.1.lengths=status:9&table.1.indexes=by_customer+\
               (customer),+by_status+(status)&table.1.values=customer:random,+status:5&table.1.\
               backups=1",
    },
    Example {
        name: "A persistent cache that doubles every year",
        link: "nodes=4&host_memory=64G&disk=500G&heap=4G&data_regions=44G&persistenceEnabled=true&\
               hot_share=0.25&growth=1&table.1.name=sessions&table.1.kind=cache&table.1.rows=100m&\
               table.1.columns=id+UUID,+state+VARBINARY&table.1.lengths=state:500-1500&table.1.\
               backups=1",
    },
];
