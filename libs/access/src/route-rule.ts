import type { AuditAction, KeyScope } from '#contracts';
import { NAMESPACE_ROUTE, PROFILE_ROUTE } from '#http';

/** Probes, the API's description and the console's files hold nothing of any profile. */
const OPEN_ROUTES: RegExp =
  /^\/($|assets\/|livez$|healthz$|readyz$|(open|async)api\.json$|docs($|\/))/;

/** A dry run, which changes nothing. */
const PREVIEW: string = '/consolidate/preview';
const POSTED_READS: readonly string[] = [
  '/recall',
  '/summary',
  '/context',
  '/context/summarise',
  '/context/filter',
  PREVIEW,
];

export interface Rule {
  /** What the caller must have been given. Only ANNALS_ADMIN_KEY has the deployment. */
  readonly over: 'nothing' | 'itself' | 'metrics' | 'profile' | 'namespace' | 'deployment';
  /** Any one of them will do. */
  readonly scopes: readonly KeyScope[];
  readonly action: AuditAction;
  readonly isRateLimited: boolean;
  /** Whether its audit record must be on disk before it is carried out and answered. */
  readonly isGrave: boolean;
}

/**
 * The one rule for what a route needs. `route` is the pattern that matched, never the URL as sent.
 * A route that it has not heard of needs the most that its place allows.
 */
export function ruleFor(method: string, route: string): Rule {
  const isRead = method === 'GET' || method === 'HEAD';
  const ofProfile = below(PROFILE_ROUTE, route);
  if (ofProfile !== null) return ruleInProfile(isRead ? 'GET' : method, ofProfile);

  const ofNamespace = below(NAMESPACE_ROUTE, route);
  const reads = isRead || ofNamespace === PREVIEW;
  const erases = method === 'DELETE' && !ofNamespace?.startsWith('/keys');
  const rule = {
    scopes: ['admin'],
    action: reads ? 'read' : erases ? 'erase' : 'manage',
    isRateLimited: false,
    isGrave: !reads,
  } as const;
  if (ofNamespace !== null) return { ...rule, over: 'namespace' };
  // It is a client of the tools' routes, and they judge its key.
  if (route === '/mcp') return { ...rule, over: 'nothing' };
  if (isRead && OPEN_ROUTES.test(route)) return { ...rule, over: 'nothing' };
  if (isRead && route === '/v1/whoami') return { ...rule, over: 'itself' };
  return { ...rule, over: isRead && route === '/metrics' ? 'metrics' : 'deployment' };
}

function ruleInProfile(method: string, rest: string): Rule {
  const usual = { over: 'profile', isRateLimited: true, isGrave: false } as const;
  if (rest === '/rebuild') return { ...usual, scopes: ['admin'], action: 'manage' };
  // What a tool does is a request of its own, which is checked, counted and recorded as any other.
  if (rest === '/tools' || rest === '/tools/:name')
    return { ...usual, scopes: ['read', 'write', 'admin'], action: 'read', isRateLimited: false };
  if (
    method === 'GET' &&
    ['/ingestions/:id', '/ingestions/:id/stages', '/consolidations/:id'].includes(rest)
  )
    return { ...usual, scopes: ['read', 'write', 'admin'], action: 'read' };
  if (method === 'GET' || (method === 'POST' && POSTED_READS.includes(rest)))
    return { ...usual, scopes: ['read', 'admin'], action: 'read' };
  // A person's right to be forgotten does not wait for a tenant's traffic to die down.
  const isRight = method === 'DELETE' || rest === '/consent';
  return {
    over: 'profile',
    scopes: ['write', 'admin'],
    action: method === 'DELETE' ? 'erase' : 'write',
    isRateLimited: !isRight,
    isGrave: isRight,
  };
}

/** What follows `base` in `route`, or null if that lies elsewhere. */
function below(base: string, route: string): string | null {
  return `${route}/`.startsWith(`/${base}/`) ? route.slice(base.length + 1) : null;
}
