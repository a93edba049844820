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

const classes = (pairs) => repeat(64, (n) => pairs(n === 1 ? "" : `class.${n}.`, n));

/** Near the limits of a link. */
export const LARGEST = [
  {
    name: "drill, 64 classes of 64 stages",
    sheet: "drill",
    link: `cores=32&direct_memory=200G&${classes((prefix) => repeat(64, (n) => `${prefix}stage.${n}.sorts=${1 + (n % 3)}`))}`,
    slider: "cores",
  },
  {
    name: "ignite, 64 classes of 64 operators",
    sheet: "ignite",
    link: `heap=64G&${classes((prefix, rows) => repeat(64, (n) => `${prefix}operator.${n}.rows=${n * rows}`))}`,
    slider: "heap",
  },
  {
    name: "kylin, 64 node groups",
    sheet: "kylin",
    link: `${SCENARIOS.find(({ name }) => name === "kylin, 1,000 builds").link}&${repeat(64, (n) => `other_nodes.${n}.nodes=${150 * n}&other_nodes.${n}.memory=${60 + n}G`)}`,
    slider: "build.spark.executor.memory",
  },
  SCENARIOS.find(({ name }) => name === "singlestore, 64 pools"),
];

const machine = (n) => {
  const cores = 4 * (1 + (n % 32));
  return `m${n},${cores},${cores * (2 + (n % 7))},${cores * (30 + (n % 11))}`;
};
const MACHINES = encodeURIComponent(["name,cores,memory,price", ...Array.from({ length: 100 }, (_, n) => machine(n))].join("\n"));

/** A small and a large workload for each engine, to plan on 100 machine types. */
export const PLANS = [
  ["drill", "concurrency", "concurrency=10&hash_joins=3&sorts=1", "concurrency=400&hash_joins=9&sorts=2"],
  ["ignite", "heap", ...["50m", "40000m"].map((rows) => `heap=8G&table.1.rows=${rows}&table.1.columns=id+BIGINT,+name+VARCHAR(80)`)],
  ["kylin", "source_size", "builds=2&source_size=100G", "builds=100&source_size=2T"],
  ["singlestore", "concurrency", ...["200G", "40T"].map((data) => `rowstore_data=${data}&concurrency=40&broadcasts=0&reshuffles=1`)],
].flatMap(([sheet, slider, small, large]) => [
  { name: `${sheet}, small`, sheet, slider, link: `${small}&machines=${MACHINES}` },
  { name: `${sheet}, large`, sheet, slider, link: `${large}&machines=${MACHINES}` },
]);

export const addressOf = (site, { sheet, link }) => `${site}${sheet}/${link && `#${link}`}`;
