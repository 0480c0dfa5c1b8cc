// The health check of every app's container, whose image has no curl.
const { MAKEGOOD_PORT, SANDBOX_PORT, SANDBOX_PROVIDER_HOST, SANDBOX_PROVIDER_PORT } = process.env;
const host = SANDBOX_PROVIDER_HOST ?? '127.0.0.1';
const port = MAKEGOOD_PORT ?? SANDBOX_PORT ?? SANDBOX_PROVIDER_PORT;

const response = await fetch(`http://${host}:${port}/health/ready`);
process.exit(response.ok ? 0 : 1);
