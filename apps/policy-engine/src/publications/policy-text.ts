// A policy that comes as text, from the editor or from a publication.
import { ConfigError, type PolicyCheck } from '@makegood/contracts';
import { parsePolicy, parsePolicyFile, runExample, type Policy } from '@makegood/policy';
import { Refusal } from '@makegood/service';

const fileName = 'policy';

/** Runs a parser of configuration on what a caller sent, whose mistakes are then the caller's. */
export function refusingMistakes<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof ConfigError ? new Refusal(400, error.message) : error;
  }
}

export function policyIn(text: string): Policy {
  return parsePolicy(fileName, Buffer.from(text));
}

function mistakesIn({ message }: ConfigError): PolicyCheck['mistakes'] {
  return message.split(/\n(?=policy:)/).map((mistake) => {
    const [place = '', line] = /^policy:(?:(\d+):)? /.exec(mistake) ?? [];
    return { line: line ? Number(line) : null, message: mistake.slice(place.length) };
  });
}

export function checkPolicy(text: string): PolicyCheck {
  try {
    const { policy, examples } = parsePolicyFile(fileName, Buffer.from(text));
    const results = examples.map((example) => ({
      name: example.name,
      differences: runExample(policy, example).differences,
    }));
    return { mistakes: [], examples: results };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { mistakes: mistakesIn(error), examples: [] };
  }
}
