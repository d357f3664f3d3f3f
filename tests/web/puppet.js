// A bot that leaves its moves to a test. Usage: node puppet.js SOCKET LOG
import { connect } from "node:net";

const [path, log] = process.argv.slice(2);
process.stderr.write(log);
process.stdin.pipe(connect(path)).pipe(process.stdout);
