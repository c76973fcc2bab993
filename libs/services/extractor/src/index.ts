import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { Extractor } from './extractor.js';
import { Pacer } from './pacer.js';

@Module({ controllers: [consumerOf('extractor', Extractor)], providers: [Extractor, Pacer] })
export class ExtractorModule {}
