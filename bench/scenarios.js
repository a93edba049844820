// Small and large scenarios, each with a slider that changes most of its figures.
const repeat = (count, pairs) => Array.from({ length: count }, (_, position) => pairs(position + 1)).join("&");
const KINDS = ["sort", "hash_aggregate", "hash_join", "spool"];

export const SCENARIOS = [
  { name: "drill, opening", sheet: "drill", link: "", slider: "direct_memory" },
  { name: "drill, 1,000 nodes", sheet: "drill", link: "nodes=1000&cores=64&direct_memory=200G&hash_joins=9", slider: "cores" },
  { name: "ignite, opening", sheet: "ignite", link: "", slider: "operator.1.rows" },
  {
    name: "ignite, 64 operators",
    sheet: "ignite",
    link: `heap=64G&queryMemoryQuota=8G&globalMemoryQuota=32G&${repeat(64, (n) => `operator.${n}.kind=${KINDS[n % 4]}&operator.${n}.rows=${n * 7919}`)}`,
    slider: "queryMemoryQuota",
  },
  { name: "kylin, opening", sheet: "kylin", link: "", slider: "build.spark.executor.memory" },
  {
    name: "kylin, 1,000 nodes",
    sheet: "kylin",
    link: "nodes=1000&cores=48&host_memory=256G&yarn.nodemanager.resource.memory-mb=200G&yarn.scheduler.maximum-allocation-mb=64G&yarn.scheduler.maximum-allocation-vcores=16&builds=10&source_size=300G&build.spark.executor.instances=900",
    slider: "build.spark.executor.memory",
  },
  {
    name: "kylin, 1,000 builds",
    sheet: "kylin",
    link: "nodes=5000&cores=48&host_memory=256G&yarn.nodemanager.resource.memory-mb=200G&yarn.scheduler.maximum-allocation-mb=64G&yarn.scheduler.maximum-allocation-vcores=16&builds=1000&kylin.job.max-concurrent-jobs=1000&source_size=300G&build.spark.submit.deployMode=cluster",
    slider: "build.spark.executor.memory",
  },
  { name: "singlestore, opening", sheet: "singlestore", link: "", slider: "partitions" },
  {
    name: "singlestore, 64 pools",
    sheet: "singlestore",
    link: `leaves=1000&partitions=4000&reshuffles=1&host_memory=512G&${repeat(64, (n) => `pool.${n}.name=p${n}&pool.${n}.memory_percentage=${5 + n}`)}`,
    slider: "host_memory",
  },
];

export const addressOf = (site, { sheet, link }) => `${site}${sheet}/${link && `#${link}`}`;
