import { Module } from '@nestjs/common';
import { ToolsController } from './tools.controller.js';

export { toolNamed } from './catalogue.js';

/** A tool calls the routes of the process that it runs in, so ingest and the retriever both mount this. */
@Module({ controllers: [ToolsController] })
export class ToolsModule {}
