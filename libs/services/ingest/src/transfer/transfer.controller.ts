import { Readable } from 'node:stream';
import { Controller, Get, Inject, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { EXPORT_FORMAT, type ExportHeader, ExportQuery, Imported, JSON_LINES } from '#contracts';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { LineWriter, Spool } from '#log';
import { SETTINGS } from '#runtime';
import { type Settings, VERSION } from '#settings';
import { exportProfile } from '#store';
import { Download } from './download.js';
import { Importer } from './importer.js';
import { tooLarge } from './read/read-export.js';

@Controller(PROFILE_ROUTE)
export class TransferController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly importer: Importer,
  ) {}

  @Get('export')
  @Download('The whole profile with its history, as of one moment, in plain text')
  async export(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: ExportQuery }) { speaker }: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    this.limits.names({ speaker });
    const profile = await this.profiles.find(path);
    const file = await Spool.through(async (write) => {
      const lines = new LineWriter();
      await write(lines.line(headerFor(speaker)));
      await profile?.read(async (view) => {
        for await (const line of exportProfile(view, speaker)) await write(lines.line(line));
      });
      await write(lines.end());
    });
    await reply.type(JSON_LINES).header('cache-control', 'no-store').send(file);
  }

  @Post('import')
  @Operation('Add all that the profile lacks of an export, or else nothing', Imported, Imported)
  @ApiConsumes(JSON_LINES)
  @ApiBody({ schema: { type: 'string' } })
  async import(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Req() { body, headers }: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Imported> {
    if (!(body instanceof Readable))
      throw new Refusal(415, `Send an export as the body, with Content-Type: ${JSON_LINES}.`);
    try {
      const { ANNALS_MAX_IMPORT_BYTES: maxBytes } = this.settings;
      if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
      // Destroying the body would take the connection with it, and the refusal would never arrive.
      const imported = await this.importer.import(path, body.iterator({ destroyOnReturn: false }));
      if (!imported.searchable) void reply.status(202);
      return imported;
    } catch (error) {
      throw error === body.errored
        ? new Refusal(400, 'The upload was cut short. Send it again.')
        : error;
    } finally {
      body.resume();
    }
  }
}

function headerFor(speaker: string | undefined): ExportHeader {
  const takenAt = new Date().toISOString();
  return {
    annals: 'export',
    format: EXPORT_FORMAT,
    release: VERSION,
    takenAt,
    speaker: speaker ?? null,
  };
}
