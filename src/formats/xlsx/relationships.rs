//! Reads the relationships by which one part of an xlsx file refers to others.

use std::collections::HashSet;

use crate::formats::FileFault;
use crate::formats::package::{Package, key};

#[derive(Clone)]
pub struct Relationship {
    pub id: String,
    /// The URI of the relationship's type.
    pub address: String,
    /// The target exactly as the file gives it, which is the form that a hyperlink needs.
    pub target: String,
    pub is_external: bool,
    /// The name of the target part. It is None if the target is outside the package or missing from it.
    pub part: Option<String>,
}

impl Relationship {
    /// Returns the last word of the relationship's type, such as "worksheet".
    pub fn kind(&self) -> &str {
        self.address.rsplit('/').next().unwrap_or_default()
    }
}

/// Returns the name of the `.rels` part that lists what `part` refers to. An empty name means the package itself.
pub fn rels_part(part: &str) -> String {
    let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    format!("{folder}_rels/{file}.rels")
}

/// Returns the name of the first related part of the given kind.
pub fn part_of<'r>(related: &'r [Relationship], kind: &str) -> Option<&'r str> {
    related.iter().filter(|relation| relation.kind() == kind).find_map(|relation| relation.part.as_deref())
}

impl Package<'_> {
    pub fn relations(&mut self, part: &str) -> Result<Vec<Relationship>, FileFault> {
        let list = rels_part(part);
        let folder = part.rsplit_once('/').map_or("", |(folder, _)| folder);
        if !self.has(&list) {
            return Ok(Vec::new());
        }
        let resolved = |target: &str| {
            let path =
                if target.starts_with(['/', '\\']) { target.into() } else { format!("{folder}/{target}") };
            let mut steps = Vec::new();
            for step in path.split(['/', '\\']).filter(|step| !["", "."].contains(step)) {
                if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
            }
            steps.join("/")
        };
        let mut found = Vec::new();
        for listed in self.tree(&list)?.elements() {
            let [id, address, target] =
                ["Id", "Type", "Target"].map(|it| listed.get(it).unwrap_or("").to_owned());
            let is_external = listed.get("TargetMode") == Some("External");
            let part = Some(resolved(&target)).filter(|part| !is_external && self.has(part));
            found.push(Relationship { id, address, target, is_external, part });
        }
        Ok(found)
    }

    /// Follows relationships transitively, and returns one for each part not yet in `seen`, which gains those parts.
    pub fn reached(
        &mut self,
        from: &[Relationship],
        seen: &mut HashSet<String>,
    ) -> Result<Vec<Relationship>, FileFault> {
        let mut is_new =
            |relation: &Relationship| relation.part.as_ref().is_some_and(|part| seen.insert(key(part)));
        let mut reached: Vec<Relationship> = from.iter().filter(|it| is_new(it)).cloned().collect();
        let mut next = 0;
        while let Some(part) = reached.get(next).and_then(|relation| relation.part.clone()) {
            reached.extend(self.relations(&part)?.into_iter().filter(&mut is_new));
            next += 1;
        }
        Ok(reached)
    }
}
