// WebGPU's own types are used when the project has them, and small stand-ins when it does not.
type Known<Name extends string, StandIn> =
  typeof globalThis extends Record<Name, { prototype: infer T }> ? T : StandIn;
export type Fixed<T> = Readonly<T>;
type Labelled = { label: string };
type Loose = { readonly [field: string]: unknown };
interface DeviceStandIn {
  createBindGroupLayout(descriptor: any): any;
  createComputePipeline(descriptor: any): any;
  createRenderPipeline(descriptor: any): any;
  [member: string]: any;
}

export type Device = Known<"GPUDevice", DeviceStandIn>;
export type Context = Known<"WebGL2RenderingContext", { bindBufferBase: unknown }>;
export type PlainBuffer = Known<"GPUBuffer", Labelled & { readonly size: number; destroy(): void }>;
export type RenderPass =
  Known<"GPURenderPassEncoder", { draw: unknown }> | Known<"GPURenderBundleEncoder", never>;
export type ComputePass = Known<"GPUComputePassEncoder", { dispatchWorkgroups: unknown }>;
export type Encoder = Known<"GPUCommandEncoder", { beginComputePass: unknown }>;
type BindGroup = Known<"GPUBindGroup", Labelled>;
type Argument<Method extends keyof Device> = Device[Method] extends (descriptor: infer D) => unknown
  ? D
  : never;
type Field<Holder, Name extends string> = 0 extends 1 & Holder
  ? Loose
  : NonNullable<Holder[Name & keyof Holder]>;
type Item<List> = List extends Iterable<infer T> ? T : Loose;

export type BindGroupLayoutDescriptor = Argument<"createBindGroupLayout">;
export type ComputePipelineDescriptor = Argument<"createComputePipeline">;
export type RenderPipelineDescriptor = Argument<"createRenderPipeline">;
export type VertexBufferLayout = NonNullable<
  Item<Field<Field<RenderPipelineDescriptor, "vertex">, "buffers">>
>;
type ColorTarget = Item<Field<Field<RenderPipelineDescriptor, "fragment">, "targets">>;
type DepthStencil = Field<RenderPipelineDescriptor, "depthStencil">;
type Format = DepthStencil["format"] & string;

type Typed = Float32Array | Int32Array | Uint32Array;
export type Vec2<T = number> = readonly [T, T] | (T extends number ? Typed : never);
export type Vec3<T = number> = readonly [T, T, T] | (T extends number ? Typed : never);
export type Vec4<T = number> = readonly [T, T, T, T] | (T extends number ? Typed : never);
/** Column after column, as gl-matrix and wgpu-matrix keep them. */
export type Matrix = readonly number[] | Float32Array;

type Bytes = ArrayBufferLike | ArrayBufferView;

/** What the buffers that a codec makes have, besides all that the browser gives them. */
export interface Contents<In, Out, Name extends string> {
  /** The type of what it holds. */
  readonly holds: Name;
  /** How many elements its array has. */
  readonly length: number;
  /** Replaces the value, or the elements of an array from index `first`. An ArrayBuffer is copied as it is. */
  write(value: In | ArrayBuffer, first?: number): this;
  /** Reads the value back, after all the work that has been submitted. */
  read(): Promise<Out>;
}

export type Buffer<In, Out, Name extends string> = PlainBuffer & Contents<In, Out, Name>;
export type GLBuffer<In, Out, Name extends string> = Known<"WebGLBuffer", {}> &
  Contents<In, Out, Name>;
type Length<Name> = Name extends `${string}[]` ? [length: number] : [length?: number];

/** Turns values of one type into the bytes that the shader reads, and back. */
export interface Codec<In, Out, Name extends string> {
  /** Its size in bytes, without the elements of an array that has no fixed length. */
  readonly size: number;
  /** The size of this value in bytes. */
  sizeOf(value: In): number;
  /** Returns the bytes of a value. */
  encode(value: In): ArrayBuffer;
  /** Puts the bytes of a value into memory that you have, leaving padding as it is. */
  write(target: Bytes, value: In, byteOffset?: number): void;
  /** Returns the value in some bytes. An array with no fixed length takes all that are left. */
  read(source: Bytes, byteOffset?: number): Out;
  /** Makes a buffer that holds a value. */
  createBuffer(device: Device, value: In | ArrayBuffer): Buffer<In, Out, Name>;
  createBuffer(gl: Context, value: In | ArrayBuffer): GLBuffer<In, Out, Name>;
  /** Makes a buffer of zeros; `length` is that of an array with no fixed length. */
  zeroBuffer(device: Device, ...length: Length<Name>): Buffer<In, Out, Name>;
  zeroBuffer(gl: Context, ...length: Length<Name>): GLBuffer<In, Out, Name>;
}

/** Makes buffers for an array of arrays, whose rows then keep their lengths. */
export interface RowsCodec<In, Out, Name extends string> {
  /** Makes a buffer that holds these rows. */
  createBuffer(device: Device, value: In): Buffer<In, Out, Name>;
  createBuffer(gl: Context, value: In): GLBuffer<In, Out, Name>;
  /** Makes a rectangle of zeros, with a length for each dimension. */
  zeroBuffer(device: Device, ...lengths: number[]): Buffer<In, Out, Name>;
  zeroBuffer(gl: Context, ...lengths: number[]): GLBuffer<In, Out, Name>;
}

export interface StructCodec<T, Name extends string> extends Codec<T, T, Name> {
  /** The distance in bytes between the elements of an array of it. */
  readonly stride: number;
  /** Where each member starts, in bytes. */
  readonly offsets: { readonly [Member in keyof T]: number };
  /** The codec of an array of it. */
  readonly array: Codec<readonly T[], T[], `${Name}[]`>;
}

type Whole<B, Name> = B & { readonly holds?: Name };
type Part<B> = { buffer: B; offset?: number; size?: number; holds?: never };
type AnyGLBuffer = object & {
  readonly usage?: never;
  readonly buffer?: never;
  readonly label?: never;
} & { readonly push?: never };
type NoData = { readonly holds?: never; readonly size?: never };

/** A buffer of the named type, one of your own, or a range of bytes in any buffer. */
export type BufferOf<Name> = Whole<PlainBuffer, Name> | Part<PlainBuffer>;
/** A buffer of many values, and the index of the one to use; 0 if it is left out. */
export type DynamicBufferOf<Name> =
  Whole<PlainBuffer, Name> | { buffer: Whole<PlainBuffer, Name>; index: number };
export type Texture =
  | Known<"GPUTexture", Labelled & { createView: unknown }>
  | (Known<"GPUTextureView", Labelled> & NoData);
export type Sampler = Known<"GPUSampler", Labelled> & NoData & { readonly createView?: never };
type Frames = Known<"HTMLVideoElement", never> | Known<"VideoFrame", never>;
/** A video is imported again for each draw or dispatch. */
export type Video =
  Frames | (Known<"GPUExternalTexture", Labelled> & NoData & { readonly createView?: never });

export type GLBufferOf<Name> = Whole<AnyGLBuffer, Name> | Part<AnyGLBuffer>;
export type GLDynamicBufferOf<Name> =
  Whole<AnyGLBuffer, Name> | { buffer: Whole<AnyGLBuffer, Name>; index: number };
export type GLTexture = AnyGLBuffer & NoData;
export type GLSampler = AnyGLBuffer & NoData;
export type GLVideo = Frames | GLTexture;

/** A bind group that many shaders share. */
export interface Group<Name extends string, Values> {
  readonly group: Name;
  /** Changes some of its resources, for every shader that has it. */
  set(values: Partial<Values>): this;
  readonly bindGroup: BindGroup;
  readonly dynamicOffsets: number[];
}

/** Resources that many shaders share, in WebGL2. */
export interface GLGroup<Name extends string, Values> {
  readonly webGLGroup: Name;
  /** Changes some of its resources, for every shader that has it. */
  set(values: Partial<Values>): this;
}

export interface Bound<Values> {
  /** Changes some values, for the dispatches and draws that are recorded from now on. */
  set(values: Partial<Values>): this;
  /** The bind groups of the present values, by group number. */
  readonly bindGroups: BindGroup[];
  /** Sets them on a pass, with their dynamic offsets, for draws or dispatches of your own. */
  setBindGroups(pass: RenderPass | ComputePass): void;
}

export interface GLBound<Values> {
  /** Changes some values, for the draws from now on. */
  set(values: Partial<Values>): this;
}

/** A count of workgroups on one to three axes, or a buffer that holds three counts. */
export type Workgroups =
  | number
  | readonly [x: number, y?: number, z?: number]
  | { indirect: PlainBuffer; offset?: number };

export interface RenderState {
  /** A format or a state for each colour output. By default, the canvas's preferred format. */
  targets?: readonly (Format | ColorTarget)[];
  /** A format alone keeps the nearest fragment. */
  depthStencil?: Format | DepthStencil;
  primitive?: Field<RenderPipelineDescriptor, "primitive">;
  multisample?: Field<RenderPipelineDescriptor, "multisample">;
}

export interface GLRenderState {
  /** False if the projection gives GL's depths, from -1 to 1, and not WebGPU's. */
  zeroToOneDepth?: boolean;
  primitive?: {
    topology?: "point-list" | "line-list" | "line-strip" | "triangle-list" | "triangle-strip";
    frontFace?: "ccw" | "cw";
    /** If it is left out, culling stays as you have set it. */
    cullMode?: "none" | "front" | "back";
  };
}

export interface Counts<Indices> {
  /** From `createIndexBuffer`, or a buffer of your own. */
  indices?: Indices;
  /** Of an index buffer of your own; "uint32" by default. */
  indexFormat?: "uint16" | "uint32";
  /** The vertices or indices to draw. By default, all that the buffers have. */
  count?: number;
  /** The first of them. */
  first?: number;
  /** By default, all that the per-instance buffers have, or 1. */
  instances?: number;
}

type IndexName = "u16[]" | "u32[]" | "i32[]";
type Draw<Needs, Indices> = {} extends Needs
  ? [options?: Counts<Indices>]
  : [options: Needs & Counts<Indices>];

export interface Pipeline<Needs> {
  /** Records a draw with the shader's present values. */
  draw(pass: RenderPass, ...options: Draw<Needs, BufferOf<IndexName>>): void;
  readonly pipeline: Known<"GPURenderPipeline", Labelled>;
}

export interface GLPipeline<Needs> {
  /** Draws into the bound framebuffer with the shader's present values. */
  draw(...options: Draw<Needs, GLBufferOf<IndexName>>): void;
  /** Sets the program, its blocks, uniforms and textures, for draws of your own. */
  use(): void;
  readonly program: Known<"WebGLProgram", {}>;
}

export interface CreateIndexBuffer {
  (device: Device, indices: Uint16Array): Buffer<Uint16Array, Uint16Array, "u16[]">;
  (
    device: Device,
    indices: Uint32Array | readonly number[],
  ): Buffer<Uint32Array | readonly number[], Uint32Array, "u32[]">;
  (gl: Context, indices: Uint16Array): GLBuffer<Uint16Array, Uint16Array, "u16[]">;
  (
    gl: Context,
    indices: Uint32Array | readonly number[],
  ): GLBuffer<Uint32Array | readonly number[], Uint32Array, "u32[]">;
}

type Stage = "vertex" | "fragment" | "compute";

/** The content of the shader's JSON file. */
export interface Reflection extends Loose {
  readonly name: string;
  readonly bindGroups: readonly (Loose & {
    readonly group: number;
    readonly entries: readonly (Loose & {
      readonly group: number;
      readonly binding: number;
      readonly name: string;
      readonly resourceKind: string;
      readonly stages: readonly Stage[];
    })[];
  })[];
  readonly entries: readonly (Loose & { readonly name: string; readonly stage: Stage })[];
}

export {};
