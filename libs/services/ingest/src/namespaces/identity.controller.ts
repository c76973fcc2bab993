import { Controller, Get, Header, Inject, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Guard } from '#access';
import { Identity, type KeyId, KeyScope, ProfileId } from '#contracts';
import { Operation } from '#http';
import type { Log } from '#log';
import { LOG } from '#runtime';

const Reach = z.object({
  namespace: z.string(),
  scopes: z.array(KeyScope),
  ids: z.array(ProfileId).nullable(),
});

/** A key does not show its namespace, and a narrow one may list nothing. */
@Controller('v1/whoami')
export class IdentityController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly guard: Guard,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  @Operation('Who is calling, and what an API key may reach', Identity)
  async getIdentity(@Req() request: FastifyRequest): Promise<Identity> {
    const { actor, keyId } = this.guard.callerOf(request);
    return { actor, key: keyId === undefined ? null : await this.reachOf(keyId) };
  }

  private async reachOf(id: KeyId): Promise<Identity['key']> {
    const reach = await this.log.database.shared((sql) =>
      sql.first(
        Reach,
        `select name as namespace, scopes, case when key.profiles is not null then array(
           select id from profiles where namespace_id = key.namespace_id and name_hash = any(key.profiles)) end as ids
         from api_keys key join namespaces on namespaces.id = namespace_id where key.id = $1`,
        [id],
      ),
    );
    if (!reach) return null;
    const { ids, ...key } = reach;
    return {
      id,
      ...key,
      profiles: ids && [...(await this.log.directory.namesOf(ids)).values()].sort(),
    };
  }
}
