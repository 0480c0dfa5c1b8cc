// Times the classifier on ordinary messages, and every reader on 2 MB of awkward input.
import * as understanding from '../dist/index.js';

const format = { prefix: 'ORD', pattern: '\\d{3,12}' };
const lines = [{ id: 'l1', name: 'Stoneware mug', quantity: 2, remaining: 2 }];

/** CPU time, so that other work on the machine does not count. */
function millisecondsOf(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const loading = millisecondsOf(understanding.builtInClassifier);
console.log(`Loading the weights: ${loading.toFixed(0)} ms`);

const texts = understanding.retailExamples().map(({ text }) => text);
const letters = Array.from({ length: 300 }, (_, at) =>
  texts
    .slice(at * 50, at * 50 + 50)
    .join(' ')
    .slice(0, 1500),
);
const samples = { 'the retail examples': texts, 'letters of 1,500 characters': letters };
for (const [name, messages] of Object.entries(samples)) {
  const times = messages
    .map((text) => millisecondsOf(() => understanding.classifyText(text)))
    .sort((a, b) => a - b);
  const at = (share) => times[Math.floor(times.length * share)].toFixed(2);
  console.log(`classifyText on ${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}

const readers = {
  visibleText: understanding.visibleText,
  isAutomatic: (text) => understanding.isAutomatic({ subject: text, from: text, text }),
  isSenderSuspect: (text) => understanding.isSenderSuspect({ 'Authentication-Results': text }),
  findOrderRefs: (text) => understanding.findOrderRefs(text, format, { expected: true }),
  classifyText: understanding.classifyText,
  readAnswer: understanding.readAnswer,
  disputesOutcome: understanding.disputesOutcome,
  maskCardNumbers: understanding.maskCardNumbers,
  matchItems: (text) => understanding.matchItems(Array(50).fill(text.slice(0, 20_000)), lines),
};
const pieces = [
  'a',
  ' ',
  '\n',
  '1 ',
  '1',
  '("',
  '> a\n',
  'to:\n',
  '1 2026\n',
  'ORD123 ',
  'one mug, ',
  'a, ',
  '\u0316\u0301',
  '\ufdfa',
  '<div>',
  '<p a="',
  '<style>.a{',
];

for (const [name, read] of Object.entries(readers)) {
  const [slowest] = pieces
    .map((piece) => ({ piece, text: piece.repeat(2_000_000 / Buffer.byteLength(piece)) }))
    .map(({ piece, text }) => ({ piece, time: millisecondsOf(() => read(text)) }))
    .sort((first, second) => second.time - first.time);
  console.log(
    `${name} at its slowest: ${slowest.time.toFixed(0)} ms, on ${JSON.stringify(slowest.piece)} repeated`,
  );
}
