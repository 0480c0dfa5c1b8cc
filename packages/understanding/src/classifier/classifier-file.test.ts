import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterAll, describe, expect, it } from '@jest/globals';
import { loadClassifier, serialiseClassifier } from './classifier-file.js';
import { classifyText } from './classify.js';
import { featureVersion } from './features.js';
import { trainClassifier } from './training.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-weights-'));
afterAll(() => rmSync(folder, { recursive: true }));

const shipped = readFileSync(new URL('../../model/classifier.json', import.meta.url), 'utf8');

function load(content) {
  const file = path.join(folder, 'classifier.json');
  writeFileSync(file, content);
  return loadClassifier(file);
}

function changed(fields) {
  return JSON.stringify({ ...JSON.parse(shipped), ...fields });
}

function withWeights(bytes) {
  return changed({ intent: { step: 1, weights: deflateSync(bytes).toString('base64') } });
}

describe('a classifier file', () => {
  it('is shipped for the current features', () => {
    expect(JSON.parse(shipped).featureVersion).toBe(featureVersion);
  });

  it('gives the answers of the classifier that was saved', () => {
    const trained = trainClassifier([
      { text: 'zorble', intent: 'replacement', reason: 'damaged', weight: 3 },
      { text: 'hello', intent: 'other', reason: null },
    ]);

    expect(classifyText('zorble', load(serialiseClassifier(trained)))).toMatchObject({
      intent: 'replacement',
      reason: 'damaged',
      confidence: expect.closeTo(classifyText('zorble', trained).confidence, 1),
    });
  });

  it.each([
    ['empty', () => ''],
    ['cut short', () => shipped.slice(0, 5000)],
    ['some other JSON', () => '{"weights":[]}'],
    ['changed in the middle', () => `${shipped.slice(0, 5000)}AAAAAAAA${shipped.slice(5008)}`],
    ['short of weights', () => withWeights(Buffer.alloc(100))],
    ['too full of weights', () => withWeights(Buffer.alloc(5_000_000))],
  ])('is refused when %s', (_, content) => {
    expect(() => load(content())).toThrow('classifier.json is damaged');
  });

  it('is refused when trained on other features', () => {
    expect(() => load(changed({ featureVersion: featureVersion - 1 }))).toThrow(
      'Run "makegood train" again',
    );
  });

  it('is named when missing', () => {
    expect(() => loadClassifier('absent.json')).toThrow('absent.json: there is no such file');
  });
});
