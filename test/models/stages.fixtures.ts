/* eslint-disable @nx/enforce-module-boundaries -- a service exports only its Nest module */
export * from '../../libs/services/classifier/src/model/index.js';
export * from '../../libs/services/extractor/src/model/index.js';
export * from '../../libs/services/retriever/src/model/index.js';
export * from '../../libs/services/verifier/src/model/index.js';
export * from '../../libs/services/consolidator/src/model/index.js';
export * from '../../libs/domain/src/consolidate/memories.fixtures.js';
