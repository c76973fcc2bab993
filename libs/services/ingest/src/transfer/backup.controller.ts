import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import { Controller, Get, Inject, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { JSON_LINES } from '#contracts';
import { type Log, Spool, writeBackup } from '#log';
import { LOG, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { PROJECTIONS } from '#store';
import { Download } from './download.js';

@Controller('v1/backup')
export class BackupController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @Download('The whole store as of one moment, still encrypted, for annals restore')
  async backup(@Res() reply: FastifyReply): Promise<void> {
    const { DATABASE_URL: url, ANNALS_DATA_DIR: folder } = this.settings;
    const fill = (write: Write): Promise<void> =>
      writeBackup(this.log.database, PROJECTIONS, write);
    // The embedded database has one session, which must not wait on a client.
    await reply
      .type(JSON_LINES)
      .send(url === undefined ? await Spool.through(fill, folder) : streamOf(fill));
  }
}

type Write = (text: string) => Promise<unknown>;

/** `fill` goes at the reader's pace, and fails once the reader has left. */
function streamOf(fill: (write: Write) => Promise<void>): Readable {
  const stream = new PassThrough();
  const left = new AbortController();
  stream.once('close', () => {
    left.abort();
  });
  fill(async (text) => stream.write(text) || once(stream, 'drain', { signal: left.signal })).then(
    () => stream.end(),
    (error: unknown) => stream.destroy(error instanceof Error ? error : undefined),
  );
  return stream;
}
