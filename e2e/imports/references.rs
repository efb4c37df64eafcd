//! Collects the names that one module imports, and the paths that its code mentions.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// The segments of a path, such as `["super", "plan", "Plan"]`.
pub type Segments = Vec<String>;

/// The references of one module, without those of its tests and of its child modules.
#[derive(Default)]
pub struct References {
    /// Each name that a `use` binds, with the path that the name stands for.
    pub imports: Vec<(String, Segments)>,
    /// The path before each `::*`.
    pub globs: Vec<Segments>,
    /// The paths that the module depends on. A `pub use` only passes a name on, so is not listed.
    pub paths: Vec<Segments>,
}

/// Returns true if `attributes` include `#[cfg(test)]`.
pub fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let list = attribute.meta.require_list();
        list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

impl References {
    fn add_use(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (original, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(tree, path.clone(), is_reexport);
                }
                return;
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if original != "self" {
            path.push(original.to_string());
        }
        if !is_reexport {
            self.paths.push(path.clone());
        }
        let name = alias.or(path.last().cloned()).unwrap_or_default();
        self.imports.push((name, path));
    }

    /// Finds the paths in a macro's arguments, which `syn` leaves as tokens.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            let continues = colons == 2 && matches!(token, TokenTree::Ident(_));
            if !continues {
                self.add_token_path(std::mem::take(&mut path));
            }
            colons = 0;
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
        }
        self.add_token_path(path);
    }

    /// Skips a lone word in lower case, which among tokens is usually a field or a variable.
    fn add_token_path(&mut self, path: Segments) {
        if path.len() > 1 || path.iter().any(|word| word.starts_with(char::is_uppercase)) {
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for References {
    fn visit_item(&mut self, item: &Item) {
        let attributes = match item {
            Item::Mod(_) => return,
            Item::Use(item) => &item.attrs[..],
            Item::Fn(item) => &item.attrs,
            Item::Impl(item) => &item.attrs,
            _ => &[],
        };
        if !is_test_only(attributes) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_reexport = !matches!(item.vis, Visibility::Inherited);
        self.add_use(&item.tree, Segments::new(), is_reexport);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string());
        self.paths.push(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }
}
