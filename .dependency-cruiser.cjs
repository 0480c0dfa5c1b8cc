const { readdirSync } = require('node:fs');
const path = require('node:path');

const apps = readdirSync(path.join(__dirname, 'apps')).join('|');
const paymentSdks = 'stripe|@stripe|@adyen|braintree|square|@paypal|@mollie|razorpay';

// An import that cannot be resolved, as before a build, keeps its bare name. Both forms are matched.
const anApp = `^(apps/|@makegood/(${apps})(/|$))`;

module.exports = {
  forbidden: [
    {
      name: 'no-app-imports-another',
      comment: 'Apps share code through packages, and talk through messages.',
      severity: 'error',
      from: { path: '^apps/([^/]+)/' },
      to: { path: anApp, pathNot: '^apps/$1/' },
    },
    {
      name: 'no-package-imports-an-app',
      severity: 'error',
      from: { path: '^packages/' },
      to: { path: anApp },
    },
    {
      name: 'only-the-executor-imports-a-payment-sdk',
      comment: "The sandbox's tests may, to show that the official SDK accepts its answers.",
      severity: 'error',
      from: { pathNot: ['^apps/refund-executor/', '^apps/sandbox/(test/|.*\\.test\\.ts$)'] },
      to: { path: `(^|node_modules/)(${paymentSdks})(/|$)` },
    },
  ],
  options: {
    doNotFollow: { path: '(^|/)(node_modules|dist)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['types', 'import', 'node', 'default'],
    },
  },
};
