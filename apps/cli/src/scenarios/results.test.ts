import { expect, it } from '@jest/globals';
import { DomUtils, parseDocument } from 'htmlparser2';
import { asJunit, asText } from './results.js';

const passed = {
  file: 'a.yaml',
  name: 'Fine',
  runs: 3,
  passes: 3,
  failures: [],
  transcript: [],
  seconds: 0.5,
};
const flaky = {
  ...passed,
  name: '<b> & "c"\u001b[2J',
  passes: 2,
  failures: ['no reply says "</failure>"'],
};

it('writes JUnit in which a name stays text, and one failed run is a failure', () => {
  const document = parseDocument(asJunit([passed, flaky, { ...passed, file: 'b.yaml' }]), {
    xmlMode: true,
  });
  const all = (tag: string) =>
    DomUtils.getElementsByTagName(tag, document).map(({ attribs }) => attribs);
  expect(all('testsuites')).toMatchObject([{ tests: '3', failures: '1', time: '1.500' }]);
  expect(all('testsuite')).toMatchObject([
    { name: 'a.yaml', tests: '2', failures: '1' },
    { name: 'b.yaml', failures: '0' },
  ]);
  expect(all('testcase')[1]).toMatchObject({ name: '<b> & "c"\uFFFD[2J' });
  expect(all('failure')).toEqual([{ message: 'no reply says "</failure>" (2 of 3 runs pass)' }]);
});

it('lets no name steer the terminal', () => {
  expect(asText(flaky)).toMatch(/^FAIL {2}<b> & "c"\uFFFD\[2J \(2 of 3 runs pass\)\n/);
});
