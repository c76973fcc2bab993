import { z } from 'zod';
import { count, httpUrl, list, seconds, text } from './kinds.js';

export const accessVariables = {
  ANNALS_METRICS_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII with no spaces, to fit in a header')
    .optional(),
  ANNALS_OIDC_ISSUER: text,
  ANNALS_OIDC_AUDIENCE: list(z.string().min(1)).optional(),
  ANNALS_OIDC_JWKS_URL: httpUrl.optional(),
  ANNALS_OIDC_JWKS_SECONDS: seconds(600).pipe(z.number().min(1)),
  ANNALS_OIDC_NAMESPACE: text,
  ANNALS_OIDC_NAMESPACE_CLAIM: z.string().default('namespace'),
  ANNALS_OIDC_SCOPES_CLAIM: z.string().default('scope'),
  ANNALS_OIDC_SCOPE_PREFIX: text,
  ANNALS_OIDC_PROFILES_CLAIM: text,
  ANNALS_AUDIT_DAYS: count(90),
  ANNALS_MAX_INCLUDE: count(8),
};
