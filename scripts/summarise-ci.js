// Usage: summarise-ci.js VITEST_REPORT [FAILED_STEP...]. Prints "N passed, N failed", and exits with 1 on any failure.
import { existsSync, readFileSync } from "node:fs";

const [reportPath, ...failedSteps] = process.argv.slice(2);
const report = existsSync(reportPath) ? JSON.parse(readFileSync(reportPath, "utf8")) : {};
const { numPassedTests: passed = 0, numFailedTests: failedTests = 0 } = report;

// A step that fails with no failed test to show for it, such as lint or a server that did not start, counts as one.
const failed = failedTests + failedSteps.filter((step) => step !== "test" || failedTests === 0).length;

if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(", ")}`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
