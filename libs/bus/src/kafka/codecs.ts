import { decompress as decompressZstd } from 'fzstd';
import kafkajs from 'kafkajs';
import { uncompress as decompressSnappyBlock } from 'snappyjs';

const XERIAL_MAGIC: Buffer = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES: number = 16;

/** kafkajs reads gzip alone, and stops for good at a batch in any other codec. */
export function registerCodecs(): void {
  const { CompressionCodecs, CompressionTypes } = kafkajs;
  CompressionCodecs[CompressionTypes.Snappy] = () => ({ decompress: decompressSnappy });
  CompressionCodecs[CompressionTypes.LZ4] = () => ({
    decompress: async (frame: Buffer) => (await import('lz4-napi')).decompressFrame(frame),
  });
  CompressionCodecs[CompressionTypes.ZSTD] = () => ({
    decompress: (frame: Buffer) => Buffer.from(decompressZstd(frame)),
  });
}

/** Java's producer frames blocks in xerial's way, and librdkafka's sends one bare block. */
export function decompressSnappy(batch: Buffer): Buffer {
  if (!batch.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC))
    return decompressSnappyBlock(batch);
  const blocks: Buffer[] = [];
  for (let start = XERIAL_HEADER_BYTES; start < batch.length;) {
    const end = start + 4 + batch.readUInt32BE(start);
    blocks.push(decompressSnappyBlock(batch.subarray(start + 4, end)));
    start = end;
  }
  return Buffer.concat(blocks);
}
