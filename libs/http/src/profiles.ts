import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type Memory, Name } from '#contracts';
import { describeMemory, type MemorySpan } from '#domain';
import { type Namespace, TooManyProfilesError } from '#log';
import { type ProfileHandle, Store } from '#store';
import { Limits } from './limits.js';
import { Refusal } from './refusal.js';
import { visits } from './visit.js';

export const NAMESPACE_ROUTE: string = 'v1/namespaces/:namespace';
export const PROFILE_ROUTE: string = `${NAMESPACE_ROUTE}/profiles/:profile`;

export const NamespacePath = z.object({ namespace: Name });
export type NamespacePath = z.infer<typeof NamespacePath>;

export const ProfilePath = NamespacePath.extend({ profile: Name });
export type ProfilePath = z.infer<typeof ProfilePath>;

export const ItemPath = ProfilePath.extend({ id: Name });
export type ItemPath = z.infer<typeof ItemPath>;

export interface NamedProfile {
  readonly name: string;
  readonly profile: ProfileHandle | null;
}

/** From the names in a URL to a handle. */
@Injectable()
export class Profiles {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  /** Null for a profile that was never written to, which reads as empty. */
  async find(path: ProfilePath, known?: Namespace): Promise<ProfileHandle | null> {
    return this.named(path, path.profile, known);
  }

  async findOrCreate(path: ProfilePath, known?: Namespace): Promise<ProfileHandle> {
    const namespace = known ?? (await this.namespaceOf(path));
    try {
      const profile = await this.store.findOrCreate(namespace, path.profile);
      visits.get(path)?.profiles.set(path.profile, profile.id);
      return profile;
    } catch (error) {
      if (!(error instanceof TooManyProfilesError)) throw error;
      throw Refusal.overQuota('maxProfiles', namespace.settings.limits.maxProfiles, 'profiles');
    }
  }

  /** An id that is malformed, or whose profile does not exist, is as unknown as any other. */
  async findItem<Id extends z.ZodType>(
    path: ItemPath,
    what: string,
    schema: Id,
  ): Promise<{ profile: ProfileHandle; id: z.output<Id> }> {
    const profile = await this.find(path);
    const { data: id } = schema.safeParse(path.id.toLowerCase());
    if (!profile || id === undefined) throw Refusal.notFound(what);
    return { profile, id };
  }

  /** The profiles that a read names beside its own, each once. All must be the caller's to read. */
  async findIncluded(path: ProfilePath, names: readonly string[]): Promise<NamedProfile[]> {
    this.limits.include(names);
    const visit = visits.get(path);
    const others = [...new Set(names)].filter((name) => name !== path.profile);
    const forbidden = others.find((name) => !visit?.mayRead(name));
    if (forbidden !== undefined) {
      visit?.profiles.set(forbidden, null);
      const field = `include.${names.indexOf(forbidden)}`;
      throw Refusal.ofFields(403, { field, message: 'is a profile that this key may not read' });
    }
    return Promise.all(
      others.map(async (name) => ({ name, profile: await this.named(path, name) })),
    );
  }

  /** Describes memories with the strength that their namespace's half-lives give them. */
  async describerFor(path: NamespacePath, now = Date.now()): Promise<(span: MemorySpan) => Memory> {
    const { halfLifeDays } = (await this.namespaceOf(path)).settings.lifecycle;
    return (span) => describeMemory(span, now, halfLifeDays);
  }

  /** Give it the handler's own `path`: a copy costs a query, and is not tied to the guard's check. */
  async namespaceOf(path: NamespacePath): Promise<Namespace> {
    this.limits.names(path);
    const visit = visits.get(path);
    const namespace = visit ? visit.namespace : await this.store.namespace(path.namespace);
    if (namespace) return namespace;
    const message = 'does not exist: use "default", or make it with POST /v1/namespaces';
    throw Refusal.ofFields(404, { field: 'namespace', message });
  }

  private async named(
    path: NamespacePath,
    name: string,
    known?: Namespace,
  ): Promise<ProfileHandle | null> {
    const profile = await this.store.find(known ?? (await this.namespaceOf(path)), name);
    visits.get(path)?.profiles.set(name, profile?.id ?? null);
    return profile;
  }
}
