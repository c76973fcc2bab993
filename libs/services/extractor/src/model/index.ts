export type { Excerpt } from './excerpt.js';
export { extractChunk, type Extraction } from './extract-chunk.js';
export { EXTRACTION_PROMPT } from './extraction.prompt.js';
export { type Chunk, type ChunkOptions, planChunks } from './plan-chunks.js';
