import { type Encoded, float, integer, message, nested, text } from './protobuf.js';

/** The name of a value in a graph. The empty name leaves an optional input out. */
export type Value = string;
export type Attributes = Record<string, number | readonly number[] | { readonly float: number }>;
type Dimensions = readonly (number | string)[];

// The numbers in this file are those of onnx.proto.
export const ELEMENT = { float: 1, int8: 3, int64: 7 } as const;
const MODEL = { irVersion: 1, graph: 7, opset: 8 } as const;
const OPSET = { domain: 1, version: 2 } as const;
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 } as const;
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 } as const;
const ATTRIBUTE = { name: 1, float: 2, integer: 3, integers: 8, type: 20 } as const;
const ATTRIBUTE_TYPE = { float: 1, integer: 2, integers: 7 } as const;
const TENSOR = { dimension: 1, element: 2, name: 8, bytes: 9 } as const;
const VALUE = { name: 1, type: 2 } as const;
const TYPE = { tensor: 1 } as const;
const TENSOR_TYPE = { element: 1, shape: 2 } as const;
const SHAPE = { dimension: 1 } as const;
const DIMENSION = { size: 1, name: 2 } as const;

/** onnxruntime 1.17 reads up to 9. */
const IR_VERSION: number = 8;
const OPSETS: Record<string, number> = { '': 17, 'com.microsoft': 1 };

/** An ONNX model, written one node at a time. */
export class Graph {
  readonly #fields: Encoded[] = [text(GRAPH.name, 'annals')];

  input(name: string, element: number, shape: Dimensions): Value {
    this.#fields.push(nested(GRAPH.input, valueInfo(name, element, shape)));
    return name;
  }

  output(name: string, value: Value, element: number, shape: Dimensions): void {
    this.#node('Identity', [value], {}, name);
    this.#fields.push(nested(GRAPH.output, valueInfo(name, element, shape)));
  }

  constant(
    values: Float32Array | Int8Array | BigInt64Array,
    shape: readonly number[] = [values.length],
  ): Value {
    const name = this.#freshName();
    const element =
      values instanceof Float32Array ? 'float' : values instanceof Int8Array ? 'int8' : 'int64';
    this.#fields.push(
      nested(
        GRAPH.initializer,
        ...shape.map((size) => integer(TENSOR.dimension, size)),
        integer(TENSOR.element, ELEMENT[element]),
        text(TENSOR.name, name),
        nested(TENSOR.bytes, new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
      ),
    );
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, (value) => BigInt(value)));
  }

  /** An operator from outside the standard is named `domain:Operator`. */
  apply(operator: string, inputs: readonly Value[], attributes: Attributes = {}): Value {
    return this.#node(operator, inputs, attributes, this.#freshName());
  }

  encode(): Encoded {
    return message(
      integer(MODEL.irVersion, IR_VERSION),
      nested(MODEL.graph, ...this.#fields),
      ...Object.entries(OPSETS).map(([domain, version]) =>
        nested(MODEL.opset, text(OPSET.domain, domain), integer(OPSET.version, version)),
      ),
    );
  }

  #freshName(): Value {
    return `v${this.#fields.length}`;
  }

  #node(operator: string, inputs: readonly Value[], attributes: Attributes, output: Value): Value {
    const [name = '', domain = ''] = operator.split(':').reverse();
    this.#fields.push(
      nested(
        GRAPH.node,
        ...inputs.map((input) => text(NODE.input, input)),
        text(NODE.output, output),
        text(NODE.operator, name),
        ...Object.entries(attributes).map(([key, value]) =>
          nested(NODE.attribute, text(ATTRIBUTE.name, key), attributeValue(value)),
        ),
        text(NODE.domain, domain),
      ),
    );
    return output;
  }
}

function attributeValue(value: Attributes[string]): Encoded {
  const typed = (type: number, ...fields: Encoded[]): Encoded =>
    message(...fields, integer(ATTRIBUTE.type, type));
  if (typeof value === 'number')
    return typed(ATTRIBUTE_TYPE.integer, integer(ATTRIBUTE.integer, value));
  if ('float' in value) return typed(ATTRIBUTE_TYPE.float, float(ATTRIBUTE.float, value.float));
  return typed(ATTRIBUTE_TYPE.integers, ...value.map((each) => integer(ATTRIBUTE.integers, each)));
}

function valueInfo(name: string, element: number, shape: Dimensions): Encoded {
  const dimensions = shape.map((size) =>
    nested(
      SHAPE.dimension,
      typeof size === 'number' ? integer(DIMENSION.size, size) : text(DIMENSION.name, size),
    ),
  );
  const tensor = message(
    integer(TENSOR_TYPE.element, element),
    nested(TENSOR_TYPE.shape, ...dimensions),
  );
  return message(text(VALUE.name, name), nested(VALUE.type, nested(TYPE.tensor, tensor)));
}
