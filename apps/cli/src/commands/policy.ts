import { Command } from 'commander';
import { printable } from '../table.js';

/** Gives the number of examples that failed. */
async function testPolicy(file: string): Promise<number> {
  const { parsePolicyFile, runExample } = await import('@makegood/policy');
  const { readOperatorFile } = await import('../stack/operator-files.js');
  const { policy, examples } = parsePolicyFile(file, readOperatorFile(file));

  let failures = 0;
  for (const example of examples) {
    const { decision, differences } = runExample(policy, example);
    console.log(`${differences.length > 0 ? 'FAIL' : 'ok  '}  ${printable(example.name)}`);
    if (differences.length === 0) continue;
    failures += 1;
    const rules = decision.rules.map(({ id, explanation }) => `  ${id}: ${explanation}`);
    for (const line of [...differences, ...rules]) console.log(`      ${printable(line)}`);
  }
  const passed = `${examples.length - failures} of ${examples.length} examples pass`;
  console.log(`${file} is valid, and ${examples.length > 0 ? passed : 'has no examples'}.`);
  return failures;
}

export function policyCommand(): Command {
  const policy = new Command('policy').description('check a policy file; needs no stack');
  policy
    .command('test')
    .description('check a policy, and run its examples')
    .argument('<files...>', 'policy files')
    .action(async (files: string[]) => {
      for (const file of files) if ((await testPolicy(file)) > 0) process.exitCode = 1;
    });
  policy
    .command('schema')
    .description("print the policy file's JSON Schema, for an editor")
    .action(async () => {
      const { policyJsonSchema } = await import('@makegood/policy');
      console.log(JSON.stringify(policyJsonSchema(), null, 2));
    });
  return policy;
}
