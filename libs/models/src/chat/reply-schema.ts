import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The subset that strict modes accept: closed objects, every key required, no defaults. */
export function strictSchema(reply: z.ZodType, bounds: boolean): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(reply, {
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      if (bounds) return;
      delete jsonSchema.maxItems;
      delete jsonSchema.maxLength;
    },
  });
  return schema;
}

/** The schema as a short sketch. Shown a real JSON Schema, a weak model sends it back. */
export function sketch(schema: z.core.JSONSchema._JSONSchema | undefined): string {
  if (typeof schema !== 'object') return 'any';
  if (schema.anyOf) return schema.anyOf.map(sketch).join('|');
  if (schema.enum) return schema.enum.map((option) => JSON.stringify(option)).join('|');
  if (schema.items) return `[${[schema.items].flat().map(sketch).join(', ')}]`;
  if (!schema.properties) return [schema.type].flat().join('|');
  const fields = Object.entries(schema.properties).map(([key, of]) => `"${key}": ${sketch(of)}`);
  return `{${fields.join(', ')}}`;
}
