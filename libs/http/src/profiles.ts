import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Name } from '#contracts';
import type { Namespace } from '#log';
import { type ProfileHandle, Store } from '#store';
import { Limits } from './limits.js';
import { Refusal } from './refusal.js';

export const PROFILE_ROUTE: string = 'v1/namespaces/:namespace/profiles/:profile';

export const ProfilePath = z.object({ namespace: Name, profile: Name });
export type ProfilePath = z.infer<typeof ProfilePath>;

export const ItemPath = ProfilePath.extend({ id: Name });
export type ItemPath = z.infer<typeof ItemPath>;

/** From the names in a URL to a handle. */
@Injectable()
export class Profiles {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  /** Null for a profile that was never written to, which reads as empty. */
  async find(path: ProfilePath): Promise<ProfileHandle | null> {
    return this.store.find(await this.namespaceOf(path), path.profile);
  }

  async findOrCreate(path: ProfilePath): Promise<ProfileHandle> {
    return this.store.findOrCreate(await this.namespaceOf(path), path.profile);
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

  private async namespaceOf(path: ProfilePath): Promise<Namespace> {
    this.limits.names(path);
    const namespace = await this.store.namespace(path.namespace);
    if (!namespace)
      throw Refusal.ofFields(404, { field: 'namespace', message: 'does not exist: use "default"' });
    return namespace;
  }
}
