import { describe, expect, it } from 'vitest';
import { ruleFor } from './route-rule.js';

const N = '/v1/namespaces/:namespace';
const P = `${N}/profiles/:profile`;

describe('the rule for routes', () => {
  it.each([
    ['GET', '/v2/anything', 'deployment', 'admin'],
    ['POST', '/healthz', 'deployment', 'admin'],
    ['GET', '/docsearch', 'deployment', 'admin'],
    ['GET', '/v1/namespaces/:tenant/profiles/:profile', 'deployment', 'admin'],
    ['GET', `${N}/profiles/:profileId`, 'namespace', 'admin'],
    ['GET', `${N}/novelty`, 'namespace', 'admin'],
    ['OPTIONS', `${P}/recall`, 'profile', 'write admin'],
    ['POST', `${P}/novelty/recall`, 'profile', 'write admin'],
  ])('fails closed for %s %s, which it has not heard of', (method, route, over, scopes) => {
    expect(ruleFor(method, route)).toMatchObject({ over, scopes: scopes.split(' ') });
  });

  it.each([
    ['DELETE', P, 'erase'],
    ['DELETE', N, 'erase'],
    ['PUT', `${P}/consent`, 'write'],
    ['DELETE', `${N}/keys/:id`, 'manage'],
    ['PATCH', `${N}/settings`, 'manage'],
  ])('never limits %s %s, and has it recorded first', (method, route, action) => {
    expect(ruleFor(method, route)).toMatchObject({ action, isRateLimited: false, isGrave: true });
  });
});
