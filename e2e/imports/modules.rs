//! Loads the modules of a crate, and resolves a path to the file that defines the path's item.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::Item;
use syn::visit::Visit;

use crate::references::{References, is_test_only};

/// Limit on the imports that one lookup follows, because globs can refer to each other.
const MAX_HOPS: usize = 8;

/// The index of a module in its [`Crate`]. The root is 0.
type ModuleId = usize;

struct Module {
    file: PathBuf,
    parent: Option<ModuleId>,
    children: BTreeMap<String, ModuleId>,
    /// The names of the items that the module itself defines.
    items: BTreeSet<String>,
    references: References,
}

/// The thing that a path names.
enum Target {
    Module(ModuleId),
    /// An item, or a part of an item, that this module defines.
    ItemOf(ModuleId),
}

/// The modules of one crate, without those that only tests compile.
pub struct Crate(Vec<Module>);

impl Crate {
    /// Loads the crate whose root is the file `root`.
    pub fn load(root: &Path) -> Self {
        let mut loaded = Self(Vec::new());
        let folder = root.parent().expect("a file is in a folder");
        loaded.add_module(root, folder, None, &parse(root));
        loaded
    }

    /// Returns each pair of files in which the first refers to an item that the second defines.
    pub fn dependencies(&self) -> BTreeSet<(&Path, &Path)> {
        let mut pairs = BTreeSet::new();
        for (id, module) in self.0.iter().enumerate() {
            for path in &module.references.paths {
                if let Some(Target::ItemOf(definer)) = self.resolve(id, path, false, 0) {
                    pairs.insert((&*module.file, &*self.0[definer].file));
                }
            }
        }
        pairs.retain(|(from, to)| from != to);
        pairs
    }

    /// Adds a module and its descendants. `folder` holds the files of the module's children.
    fn add_module(
        &mut self,
        file: &Path,
        folder: &Path,
        parent: Option<ModuleId>,
        items: &[Item],
    ) -> ModuleId {
        let id = self.0.len();
        let mut references = References::default();
        items.iter().for_each(|item| references.visit_item(item));
        self.0.push(Module {
            file: file.to_owned(),
            parent,
            children: BTreeMap::new(),
            items: items.iter().filter_map(defined_name).collect(),
            references,
        });
        for item in items {
            if let Item::Mod(child) = item
                && !is_test_only(&child.attrs)
            {
                let name = child.ident.to_string();
                let folder = folder.join(&name);
                let child = match &child.content {
                    Some((_, items)) => self.add_module(file, &folder, Some(id), items),
                    None => {
                        let flat = folder.with_extension("rs");
                        let file = if flat.exists() {
                            flat
                        } else {
                            folder.join("mod.rs")
                        };
                        self.add_module(&file, &folder, Some(id), &parse(&file))
                    }
                };
                self.0[id].children.insert(name, child);
            }
        }
        id
    }

    /// Resolves `path` as written in the module `from`. Returns `None` for another crate's path.
    ///
    /// A module and a function may share a name. `is_prefix` says that more segments follow `path`,
    /// so that its last segment means the module.
    fn resolve(
        &self,
        from: ModuleId,
        path: &[String],
        is_prefix: bool,
        hops: usize,
    ) -> Option<Target> {
        let mut module = from;
        for (position, name) in path.iter().enumerate() {
            let is_prefix = is_prefix || position + 1 < path.len();
            module = match name.as_str() {
                "crate" => 0,
                "self" => module,
                "super" => self.0[module].parent?,
                _ => match self.look_up(module, name, is_prefix, hops)? {
                    Target::Module(inner) => inner,
                    item => return Some(item),
                },
            };
        }
        Some(Target::Module(module))
    }

    fn look_up(&self, id: ModuleId, name: &str, is_prefix: bool, hops: usize) -> Option<Target> {
        if hops > MAX_HOPS {
            return None;
        }
        let module = &self.0[id];
        let child = module.children.get(name).copied().map(Target::Module);
        if is_prefix && child.is_some() {
            return child;
        }
        if module.items.contains(name) {
            return Some(Target::ItemOf(id));
        }
        let References { imports, globs, .. } = &module.references;
        if let Some((_, path)) = imports.iter().find(|(bound, _)| bound == name) {
            return self.resolve(id, path, is_prefix, hops + 1);
        }
        let in_glob = |glob: &Vec<String>| match self.resolve(id, glob, true, hops + 1)? {
            Target::Module(source) => self.look_up(source, name, is_prefix, hops + 1),
            Target::ItemOf(_) => None,
        };
        child.or_else(|| globs.iter().find_map(in_glob))
    }
}

fn parse(file: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|why| panic!("{file:?}: {why}"));
    syn::parse_file(&text)
        .unwrap_or_else(|why| panic!("{file:?}: {why}"))
        .items
}

fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}
