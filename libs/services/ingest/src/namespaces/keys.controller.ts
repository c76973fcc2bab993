import {
  Body,
  Controller,
  Delete,
  Get,
  Header,
  Inject,
  Param,
  Post,
  Query,
  Req,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { ApiKeys, Guard } from '#access';
import { ApiKey, IdPageQuery, KeyRequest, Name, NewKey, type Page, pageOf } from '#contracts';
import { Limits, NAMESPACE_ROUTE, NamespacePath, Operation, Profiles } from '#http';
import type { Log } from '#log';
import { LOG } from '#runtime';

const KeyPath = NamespacePath.extend({ id: Name });
type KeyPath = z.infer<typeof KeyPath>;

@Controller(`${NAMESPACE_ROUTE}/keys`)
export class KeysController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly guard: Guard,
  ) {}

  @Post()
  @Header('cache-control', 'no-store')
  @Operation('Make an API key. It is shown this once', NewKey)
  async createKey(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Body({ schema: KeyRequest }) body: KeyRequest,
    @Req() request: FastifyRequest,
  ): Promise<NewKey> {
    this.limits.names({ label: body.label });
    for (const name of body.profiles ?? []) this.limits.names({ profiles: name });
    return (await this.keysOf(path)).create(body, this.guard.callerOf(request));
  }

  @Get()
  @Operation('List keys, oldest first, the revoked too', pageOf(ApiKey))
  async listKeys(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: IdPageQuery }) query: IdPageQuery,
  ): Promise<Page<ApiKey>> {
    this.limits.page(query.limit);
    return (await this.keysOf(path)).list(query);
  }

  @Delete(':id')
  @Operation('Revoke a key, from the next request on', ApiKey)
  async revokeKey(@Param({ schema: KeyPath }) path: KeyPath): Promise<ApiKey> {
    return (await this.keysOf(path)).revoke(path.id);
  }

  private async keysOf(path: NamespacePath): Promise<ApiKeys> {
    return new ApiKeys(this.log.database, await this.profiles.namespaceOf(path));
  }
}
