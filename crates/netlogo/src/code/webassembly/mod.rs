//! Translates functions to a WebAssembly module, op for op.

mod body;
mod instructions;

use super::{Function, Op};
use crate::machine;
use crate::primitives::Entry;
use crate::program::Registry;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_encoder::{
    BranchHints, CodeSection, EntityType, ExportKind, ExportSection, FunctionSection,
    ImportSection, MemoryType, Module, TypeSection, ValType,
};

/// Type `n` takes `n` values and the machine, and gives a value.
const MOST_VALUES: usize = 6;
const FUNCTION_TYPE: u32 = 2;

/// The module, and the places in the function table of what it imports. Gives none if a procedure
/// that it calls is neither in it nor compiled.
pub fn translate(
    functions: &[Rc<Function>],
    registry: &Registry,
    mut first_constant: usize,
) -> Option<(Vec<u8>, Vec<usize>)> {
    let callees = Callees::of(functions, registry)?;
    let (mut kinds, mut exports, mut code) =
        (FunctionSection::new(), ExportSection::new(), CodeSection::new());
    let mut hints = BranchHints::new();
    for (place, function) in functions.iter().enumerate() {
        let index = (callees.imports.len() + place) as u32;
        let body = body::translate(function, &callees, first_constant);
        kinds.function(FUNCTION_TYPE);
        exports.export(&place.to_string(), ExportKind::Func, index);
        hints.function_hints(index, body.hints);
        code.raw(&body.bytes);
        first_constant += function.constants.len();
    }
    let mut module = Module::new();
    module.section(&types()).section(&callees.section()).section(&kinds);
    module.section(&exports).section(&hints).section(&code);
    Some((module.finish(), callees.imports.into_keys().collect()))
}

fn types() -> TypeSection {
    let mut types = TypeSection::new();
    for count in 0..=MOST_VALUES {
        let mut inputs = vec![ValType::I64; count];
        inputs.push(ValType::I32);
        types.ty().function(inputs, [ValType::I64]);
    }
    types
}

/// The index in the module of each function that is called.
struct Callees {
    /// By place in the function table: the index, and the type.
    imports: BTreeMap<usize, (u32, u32)>,
    /// By number in the program.
    procedures: BTreeMap<usize, u32>,
}

impl Callees {
    fn of(functions: &[Rc<Function>], registry: &Registry) -> Option<Self> {
        let own: BTreeMap<usize, u32> = functions.iter().map(|own| own.id).zip(0..).collect();
        let mut entries = vec![machine::call_entry(), machine::enter_entry()];
        let mut outside = BTreeMap::new();
        for op in functions.iter().flat_map(|function| &function.ops) {
            match *op {
                Op::Runtime(entry, _) | Op::Fail(entry, _) => entries.push(entry),
                Op::Call { procedure: Some(id), .. } if !own.contains_key(&(id as usize)) => {
                    outside.insert(id as usize, registry.get(id as usize).native.get()?.address());
                }
                _ => {}
            }
        }
        let mut imports = BTreeMap::new();
        for entry in entries {
            imports.insert(entry.address(), (0, entry.arity() as u32));
        }
        imports.extend(outside.values().map(|&address| (address, (0, FUNCTION_TYPE))));
        for (import, index) in imports.values_mut().zip(0..) {
            import.0 = index;
        }
        let own = own.into_iter().map(|(id, place)| (id, imports.len() as u32 + place));
        let outside = outside.into_iter().map(|(id, address)| (id, imports[&address].0));
        Some(Self { procedures: own.chain(outside).collect(), imports })
    }

    fn section(&self) -> ImportSection {
        let mut section = ImportSection::new();
        let memory = MemoryType {
            minimum: 0,
            maximum: None,
            memory64: false,
            shared: false,
            page_size_log2: None,
        };
        section.import("engine", "memory", memory);
        for (index, kind) in self.imports.values() {
            section.import("engine", &index.to_string(), EntityType::Function(*kind));
        }
        section
    }

    fn runtime(&self, entry: Entry) -> u32 {
        self.imports[&entry.address()].0
    }
}
