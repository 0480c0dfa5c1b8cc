import { readFileSync } from 'node:fs';

const swcOptions = JSON.parse(readFileSync(new URL('.swcrc', import.meta.url), 'utf8'));

const { MAKEGOOD_TEST_BROWSER, MAKEGOOD_TEST_FULL, MAKEGOOD_TEST_PROFILE } = process.env;
// `npm test` sets these to 0 for what cannot be had, and says so.
const leftOut = [
  MAKEGOOD_TEST_FULL === '0' && '\\.full\\.test\\.ts$',
  // The browser cannot tell the profiles apart, so its tests run on one.
  (MAKEGOOD_TEST_BROWSER === '0' || MAKEGOOD_TEST_PROFILE === 'full') && '<rootDir>/test/console',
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
