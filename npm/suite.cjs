// Makes one run of all the workers of a test runner.

const { spawnSync } = require("node:child_process");
const path = require("node:path");

const binary = process.env.PAGEREEL_BINARY || path.join(__dirname, "bin", "pagereel");
const INTERRUPTED = 130;

/**
 * The arguments of this suite's relays. The runner loads the tests before it starts a worker,
 * so it gets here first: it hands them down, and ends the run when it exits.
 * @returns {string[]}
 */
function suiteArguments() {
  const inherited = JSON.parse(process.env.PAGEREEL_SUITE ?? "null");
  if (inherited && (inherited.runner === process.pid || (inherited.runner === process.ppid && process.env.TEST_WORKER_INDEX))) return inherited.args;
  const shard = /(?:^| )--shard[= ](\d+\/\d+)/.exec(process.argv.join(" "))?.[1];
  const { PAGEREEL_STORE: store, PAGEREEL_TAG: tags } = process.env;
  const args = [
    "relay", `--started-at=${Date.now()}`, `--runner=${process.pid}`, ...(shard ? [`--part=${shard}`] : []), ...(store ? [`--store=${store}`] : []),
    ...(tags?.split(",").filter(Boolean).map((tag) => `--tag=${tag}`) ?? []),
  ];
  process.env.PAGEREEL_SUITE = JSON.stringify({ runner: process.pid, args });
  const cwd = process.cwd();
  process.on("exit", (code) => {
    if (code === INTERRUPTED || process.argv.includes("--list")) return;
    spawnSync(binary, [...args, "--finish", `--failed=${code !== 0}`], { cwd, stdio: ["ignore", "ignore", "inherit"] });
  });
  return args;
}

module.exports = { binary, suiteArguments };
