//! Holds the source to the layers in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// The names from the crate's root down, such as `["search", "tree"]`.
type Names = Vec<String>;

/// What one file mentions, outside its tests.
#[derive(Default)]
struct Mentions {
    paths: Vec<Names>,
    /// The path behind each name that it imports, and so may pass on.
    imports: BTreeMap<String, Names>,
    children: Vec<String>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok())
        .any(|list| list.tokens.to_string() == "test")
}

impl Mentions {
    fn add_tree(&mut self, mut path: Names, tree: &syn::UseTree) {
        let (last, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_tree(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_tree(path.clone(), item));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(name) => (&name.ident, &name.ident),
            syn::UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        path.extend((last != "self").then(|| last.to_string()));
        let alias = if alias == "self" { path.last().unwrap().clone() } else { alias.to_string() };
        self.imports.insert(alias, path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.add_tree(Vec::new(), &item.tree);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.content.is_none() && !is_for_tests(&item.attrs) {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Names, Mentions>);

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Crate {
    fn read(root: &str) -> Self {
        let mut files = BTreeMap::new();
        let mut pending = vec![Names::new()];
        while let Some(module) = pending.pop() {
            let stem = if module.is_empty() { root.to_owned() } else { module.join("/") };
            let read = |ending| fs::read_to_string(in_repository(&format!("src/{stem}{ending}")));
            let mut mentions = Mentions::default();
            mentions
                .visit_file(&syn::parse_file(&read(".rs").or_else(|_| read("/mod.rs")).unwrap()).unwrap());
            pending.extend(
                mentions.children.iter().map(|child| [&module[..], std::slice::from_ref(child)].concat()),
            );
            files.insert(module, mentions);
        }
        Self(files)
    }

    /// The file that defines what a path in the file `from` names, or else the whole path to another crate's item.
    fn resolve(&self, from: &Names, path: &[String]) -> Result<Names, Names> {
        let Some((first, rest)) = path.split_first() else { return Ok(from.clone()) };
        let file = &self.0[from];
        match first.as_str() {
            "crate" => self.enter(&Names::new(), rest),
            "super" => self.enter(&from[..from.len() - 1].to_vec(), rest),
            _ if file.children.contains(first) => self.enter(&[from, &path[..1]].concat(), rest),
            _ => match file.imports.get(first).filter(|import| import[0] != *first) {
                Some(import) => self.resolve(from, &[import, rest].concat()),
                None => Err(path.to_vec()),
            },
        }
    }

    fn enter(&self, module: &Names, path: &[String]) -> Result<Names, Names> {
        Ok(self.resolve(module, path).unwrap_or_else(|_| module.clone()))
    }

    fn uses(&self, from: &Names) -> BTreeSet<Names> {
        let files = self.0[from].paths.iter().filter_map(|path| self.resolve(from, path).ok());
        files.filter(|file| file != from).collect()
    }

    /// A chain of files that leads from the last of `chain` to one that is in it already.
    fn cycle(&self, chain: &mut Vec<Names>, cleared: &mut BTreeSet<Names>) -> Option<String> {
        let file = chain.last().unwrap().clone();
        if let Some(start) = chain[..chain.len() - 1].iter().position(|earlier| *earlier == file) {
            return Some(Vec::from_iter(chain[start..].iter().map(|file| file.join("::"))).join(" -> "));
        } else if !cleared.insert(file.clone()) {
            return None;
        }
        self.uses(&file).into_iter().find_map(|next| {
            chain.push(next);
            let found = self.cycle(chain, cleared);
            chain.pop();
            found
        })
    }
}

/// Each module's layer, from the rows such as ``| 3 | `compile` | ... |``.
fn documented_layers() -> BTreeMap<String, u32> {
    let page = fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let mut layers = BTreeMap::new();
    for row in page.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim))) {
        if let ["", layer, modules, ..] = row[..]
            && let Ok(layer) = layer.parse()
        {
            layers.extend(modules.split('`').skip(1).step_by(2).map(|module| (module.to_owned(), layer)));
        }
    }
    layers
}

#[test]
fn a_module_uses_only_those_of_lower_layers() {
    let (library, layers) = (Crate::read("lib"), documented_layers());
    let modules = BTreeSet::from_iter(library.0.keys().filter_map(|file| file.first()));
    assert_eq!(modules, layers.keys().collect());
    let mut faults = BTreeSet::new();
    for file in library.0.keys().filter(|file| !file.is_empty()) {
        for used in library.uses(file).iter().filter(|used| !used.is_empty() && used[0] != file[0]) {
            if layers[&used[0]] >= layers[&file[0]] {
                faults.insert(format!("{} uses {}", file.join("::"), used.join("::")));
            }
        }
        for path in
            library.0[file].paths.iter().filter(|path| path[0] == "crate" && !layers.contains_key(&path[1]))
        {
            faults.insert(format!("{} takes {} from the crate's root", file.join("::"), path[1]));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_files_import_each_other() {
    for source in ["lib", "main"].map(Crate::read) {
        let cleared = &mut BTreeSet::new();
        let cycles =
            Vec::from_iter(source.0.keys().filter_map(|file| source.cycle(&mut vec![file.clone()], cleared)));
        assert!(cycles.is_empty(), "{cycles:#?}");
    }
}

#[test]
fn the_oracle_and_the_compiler_share_nothing() {
    let library = Crate::read("lib");
    let compiler = ["constraint", "problem", "compile", "encode", "engine"];
    for file in library.0.keys().filter(|file| !file.is_empty()) {
        for used in library.uses(file) {
            let pair = [file[0].as_str(), used[0].as_str()];
            assert!(
                !pair.contains(&"oracle") || !pair.iter().any(|module| compiler.contains(module)),
                "{file:?} uses {used:?}"
            );
        }
    }
}

#[test]
fn the_clock_threads_and_cadical_each_have_one_home() {
    let library = Crate::read("lib");
    let homes = [
        ("std::time::Instant", "platform::clock"),
        ("Instant::now", "platform::clock"),
        ("std::thread", "platform::threads"),
        ("cadical", "engine::sat"),
        ("std::any", "nowhere"),
    ];
    for (file, mentions) in &library.0 {
        for (path, (start, home)) in
            mentions.paths.iter().flat_map(|path| homes.map(|home| (path.join("::"), home)))
        {
            assert!(!path.starts_with(start) || file.join("::") == home, "{file:?} uses {path}");
        }
    }
}
