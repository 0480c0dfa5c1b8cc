export const landingPageHeaders = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
};

const routes = [
  ['POST /v1/tickets', 'integration', "Hand in a customer's message"],
  ['GET /v1/cases/{id}', 'any', 'See where a case stands'],
  ['GET /v1/approvals', 'reviewer', 'List the refunds that wait for a person'],
  ['POST /v1/approvals/{id}/decision', 'reviewer', 'Approve or reject one'],
  ['GET /v1/cases/{id}/trace', 'auditor', 'Read every step of a case'],
  ['PUT /v1/controls', 'admin', 'Pause payments, or switch to shadow mode'],
];

const rows = routes.map(
  ([route, role, purpose]) =>
    `<tr><td><code>${route}</code></td><td>${role}</td><td>${purpose}</td></tr>`,
);

export const landingPage = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Makegood</title>
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  body { max-width: 48rem; margin: 3rem auto; padding: 0 1rem; }
  table { border-collapse: collapse; width: 100%; }
  th, td { padding: 0.4rem 1rem 0.4rem 0; text-align: left; border-bottom: 1px solid #8884; }
  code { font-size: 0.9em; overflow-wrap: anywhere; }
</style>
</head>
<body>
<main>
<h1>Makegood</h1>
<p>Makegood carries a shop's refunds from the customer's message to the money.</p>
<p>This address serves its HTTP API. There are no screens for reviewers yet.</p>
<table>
<thead><tr><th>Route</th><th>Role</th><th>Use</th></tr></thead>
<tbody>${rows.join('\n')}</tbody>
</table>
<p>Send a token as <code>Authorization: Bearer TOKEN</code>. A local sandbox keeps its tokens in
<code>connection.json</code>, in its data folder.</p>
</main>
</body>
</html>
`;
