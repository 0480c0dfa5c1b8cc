import { expect, it } from '@jest/globals';
import { exportSettingsOf } from './tracing.js';

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:4318' };

it.each([
  {},
  { OTEL_EXPORTER_OTLP_ENDPOINT: '', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
  { ...endpoint, OTEL_SDK_DISABLED: 'TRUE' },
  { ...endpoint, OTEL_TRACES_EXPORTER: 'none' },
])('exports nothing with %j', (variables) => {
  expect(exportSettingsOf(variables)).toBeUndefined();
});

it('exports every case as protobuf unless told otherwise', () => {
  expect(exportSettingsOf(endpoint)).toEqual({ protocol: 'http/protobuf', share: 1 });
});

it.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318'],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc'],
  ['OTEL_TRACES_SAMPLER_ARG', '10'],
])('refuses %s=%s by name', (name, value) => {
  expect(() => exportSettingsOf({ ...endpoint, [name]: value })).toThrow(`${name}: `);
});
