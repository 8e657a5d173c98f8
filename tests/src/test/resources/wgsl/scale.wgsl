struct Shift { by: f32 }

@group(0) @binding(0) var<storage, read_write> values: array<f32>;
@group(0) @binding(1) var<uniform> shift: Shift;
@id(7) override factor: f32 = 2;

@compute @workgroup_size(3)
fn main(@builtin(local_invocation_index) i: u32) {
  values[i] = values[i] * factor + shift.by;
}
