export { parseSuite, scenarioJsonSchema, type Scenario } from './format/scenario-file.js';
export { candidateOf, type Candidate } from './playing/stage.js';
export { runScenario, type ScenarioResult } from './run-scenario.js';
export { scenarioFileFrom } from './saving/from-case.js';
export type { RealCase } from './saving/real-case.js';
