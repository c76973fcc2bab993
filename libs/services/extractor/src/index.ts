import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { Extractor } from './extractor.js';

@Module({ controllers: [consumerOf('extractor', Extractor)], providers: [Extractor] })
export class ExtractorModule {}
