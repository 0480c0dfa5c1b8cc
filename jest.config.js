import { readFileSync } from 'node:fs';

const swcOptions = JSON.parse(readFileSync(new URL('.swcrc', import.meta.url), 'utf8'));

const { MAKEGOOD_TEST_BROWSER, MAKEGOOD_TEST_FULL, MAKEGOOD_TEST_ONLY_CARRIED } = process.env;
// The profiles differ only in what carries messages. `npm test` repeats on `full` the system tests
// in which that could matter.
const carried = [
  'refund-path',
  'up',
  'isolation',
  'bad-requests',
  'dead-letters',
  'approval-(races|trail)',
  'paying(-faults|-uncertain)?',
  'dialogue',
];
// `npm test` sets these to 0 for what cannot be had, and says so.
const leftOut = [
  MAKEGOOD_TEST_FULL === '0' && '\\.full\\.test\\.ts$',
  MAKEGOOD_TEST_BROWSER === '0' && '<rootDir>/test/console',
  MAKEGOOD_TEST_ONLY_CARRIED === '1' && `<rootDir>/test/(?!(${carried.join('|')})\\.test\\.ts$)`,
];

const typescript = {
  testEnvironment: 'node',
  testPathIgnorePatterns: leftOut.filter(Boolean),
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { ...swcOptions, swcrc: false }] },
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': '$1',
    '^@makegood/([a-z-]+)$': '<rootDir>/packages/$1/src/index.ts',
  },
};

export default {
  testTimeout: 60_000,
  projects: [
    {
      ...typescript,
      displayName: 'unit',
      testMatch: [
        '<rootDir>/{apps,packages}/*/src/**/*.test.ts',
        '<rootDir>/apps/console/web/src/**/*.test.ts',
        '<rootDir>/chaos/*.test.ts',
      ],
    },
    {
      ...typescript,
      displayName: 'integration',
      testMatch: ['<rootDir>/{apps,packages}/*/test/**/*.test.ts', '<rootDir>/scripts/*.test.ts'],
    },
    {
      ...typescript,
      displayName: 'system',
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      globalSetup: '<rootDir>/test/support/global-setup.mjs',
      globalTeardown: '<rootDir>/test/support/global-teardown.mjs',
    },
  ],
};
