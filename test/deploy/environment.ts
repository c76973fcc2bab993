import { expect } from 'vitest';
import { type Environment, readSettings, Variables } from '#settings';

/** Read by Node and by the OpenTelemetry exporter. */
const OTHERS = ['NODE_EXTRA_CA_CERTS', 'OTEL_EXPORTER_OTLP_HEADERS'];

/** The settings that a container would start with. Annals itself ignores a name that it does not know. */
export function settingsOf(environment: Environment) {
  const known = [...Object.keys(Variables.shape), ...OTHERS];
  expect(Object.keys(environment).filter((name) => !known.includes(name))).toEqual([]);
  return readSettings(environment);
}
