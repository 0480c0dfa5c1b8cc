// Rebuilds model/classifier.json from the retail examples and, if given, a JSON Lines file of
// public data. model/README.md says where that data comes from.
import { readFileSync, writeFileSync } from 'node:fs';
import { retailExamples, serialiseClassifier, trainClassifier } from '../dist/index.js';

// Share-alike data would bind the weights to its licence, so sources are allowed by name.
const permissiveSources = new Set(['banking77', 'nlupp', 'clinc150', 'multidogo']);

// BANKING77 files questions about the policy under requests. Here they must never start a refund.
const asksAboutPolicy =
  /policy|\b(do you|would i|am i|can i (?!get|have|please)|is it possible|able to|can an? )/i;

function publicExamples(file) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line))
    .filter(({ source }) => permissiveSources.has(source))
    .filter(({ text, intent }) => intent !== 'refund_request' || !asksAboutPolicy.test(text))
    .map(({ text, intent }) => ({ text, intent, weight: intent === 'other' ? 1 : 2 }));
}

const examples = [...retailExamples(), ...process.argv.slice(2).flatMap(publicExamples)];
const file = new URL('../model/classifier.json', import.meta.url);
writeFileSync(file, serialiseClassifier(trainClassifier(examples)));
console.log(`Trained on ${examples.length} examples.`);
