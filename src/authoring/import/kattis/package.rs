//! Reads the settings and programs of a package in Kattis's format.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regex::{Captures, Regex};
use yaml_rust2::{Yaml, YamlLoader};

use super::package_keys::{self, entries_of};
use crate::authoring::draft::Draft;
use crate::authoring::import::markup::patterns;
use crate::authoring::import::note_unused;
use crate::problem::{MAX_SOURCE_BYTES, Source, is_hidden_or_litter};
use crate::program::{LANGUAGES, Language};
use crate::wording::one_of;

patterns! {
    PLACEHOLDER = r"\{\{([\w.]+)\}\}";
    INCLUDE = r#"^\s*#\s*include\s*"([\w.-]+)""#;
}

pub struct Package {
    pub folder: PathBuf,
    /// Its problem.yaml.
    pub config: Yaml,
    pub is_legacy: bool,
}

/// Reads a YAML file. One that is missing or empty has no keys.
pub fn yaml(path: &Path) -> Result<Yaml> {
    edited_yaml(path, str::to_owned)
}

fn edited_yaml(path: &Path, edit: impl Fn(&str) -> String) -> Result<Yaml> {
    if !path.exists() {
        return Ok(Yaml::Null);
    }
    let read = || {
        anyhow::Ok(YamlLoader::load_from_str(&edit(&Source::read(path, MAX_SOURCE_BYTES)?.text))?)
    };
    let first =
        read().with_context(|| format!("cannot read {}", path.display()))?.into_iter().next();
    ensure!(
        matches!(first, None | Some(Yaml::Null | Yaml::Hash(_))),
        "{} must hold keys with values",
        path.display()
    );
    Ok(first.unwrap_or(Yaml::Null))
}

pub fn number(value: &Yaml) -> Option<f64> {
    words(value).join(" ").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The items of a list, or the words of a string.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items
            .iter()
            .flat_map(|item| item.as_str().map_or_else(|| words(item), |it| vec![it.into()]))
            .collect(),
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(str::to_owned).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// The sorted entries of a folder, without hidden files. A folder that does not exist has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut paths = listed().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| {
        !is_hidden_or_litter(&path.file_name().unwrap_or_default().to_string_lossy())
    });
    paths.sort();
    Ok(paths)
}

impl Package {
    /// Fails if the problem needs anything other than one run of one file on each case.
    pub fn open(folder: &Path) -> Result<Package> {
        let config = yaml(&folder.join("problem.yaml"))?;
        let is_legacy = match config["problem_format_version"].as_str().unwrap_or("legacy") {
            "legacy" | "legacy-icpc" => true,
            "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => false,
            other => bail!(
                "this package is in the format `{other}`, and kata reads `legacy` and `2025-09`"
            ),
        };
        package_keys::check_problem(&config, &folder.join("problem.yaml"))?;
        ensure!(
            entries(&folder.join("include"))?.is_empty(),
            "this problem adds the files in include/ to each solution, and kata judges one file"
        );
        ensure!(
            entries(&folder.join("static_validator"))?.is_empty(),
            "this problem judges a solution's text with static_validator/, which kata does not run"
        );
        let package = Package { folder: folder.to_owned(), config, is_legacy };
        for key in ["special_run", "special_compare", "special_compare_args"] {
            ensure!(
                package.domjudge_setting(key).is_none(),
                "domjudge-problem.ini has `{key}`, which is for a program of DOMjudge's that kata does not have"
            );
        }
        ensure!(
            LANGUAGES.iter().any(|language| package.allows(language)),
            "this problem's `languages` allow only {}, and kata judges none of them",
            one_of(words(&package.config["languages"]))
        );
        Ok(package)
    }

    /// Returns None if the file is missing or cannot be read.
    pub fn text_of(&self, name: &str) -> Option<String> {
        Source::read(&self.folder.join(name), MAX_SOURCE_BYTES).ok().map(|file| file.text)
    }

    pub fn domjudge_setting(&self, key: &str) -> Option<String> {
        let ini = self.text_of("domjudge-problem.ini")?;
        let (_, value) =
            ini.lines().filter_map(|it| it.split_once('=')).find(|it| it.0.trim() == key)?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
    }

    pub fn allows(&self, language: &Language) -> bool {
        let codes = words(&self.config["languages"]);
        codes.is_empty() || codes.iter().any(|code| code == "all" || code == language.kattis_code())
    }

    /// The value of `name`, or of `name.variant` where a constant has several spellings.
    fn constant(&self, name: &str) -> Option<String> {
        let (name, variant) = name.split_once('.').unwrap_or((name, "value"));
        let (_, own) = entries_of(&self.config["constants"]).find(|(key, _)| key == name)?;
        match if own.is_hash() || variant != "value" { &own[variant] } else { own } {
            Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
            Yaml::Integer(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// Replaces each `{{name}}` with the value of that constant. Unknown names are left alone.
    pub fn with_constants(&self, text: &str) -> String {
        self.replace_constants(&PLACEHOLDER, text)
    }

    /// The same for another syntax. The first group of `pattern` captures the name.
    pub fn replace_constants(&self, pattern: &Regex, text: &str) -> String {
        let value =
            |found: &Captures<'_>| self.constant(&found[1]).unwrap_or_else(|| found[0].to_owned());
        pattern.replace_all(text, value).into_owned()
    }

    /// Reads the settings of a group or a case, with the constants filled in.
    pub fn settings(&self, path: &Path) -> Result<Yaml> {
        edited_yaml(path, |text| self.with_constants(text))
    }

    pub fn is_scored(&self) -> bool {
        words(&self.config["type"]).iter().any(|kind| kind == "scoring")
    }

    /// The path relative to the package's folder, for messages.
    pub fn label(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    pub fn note_unused(&self, draft: &mut Draft, paths: &[impl AsRef<Path>], why: &str) {
        note_unused(draft, &Vec::from_iter(paths.iter().map(|it| self.label(it.as_ref()))), why);
    }

    pub fn output_validator(&self, draft: &mut Draft) -> Result<Option<Source>> {
        let mut programs = entries(&self.folder.join("output_validators"))?;
        let newer = self.folder.join("output_validator");
        programs.extend(newer.is_dir().then_some(newer));
        if self.is_legacy
            && words(&self.config["validation"]).first().is_none_or(|kind| kind != "custom")
        {
            self.note_unused(draft, &programs, "problem.yaml does not say `validation: custom`");
            return Ok(None);
        }
        match &programs[..] {
            [] if self.is_legacy => bail!(
                "problem.yaml says `validation: custom`, but output_validators/ holds no program"
            ),
            [] => Ok(None),
            [only] => {
                let validator = self.program(only).with_context(|| {
                    format!("cannot use the output validator {}", only.display())
                })?;
                let language = Language::of(&validator)?;
                ensure!(
                    !language.hides_arguments,
                    "an output validator in {} cannot be given its arguments; write it in another language",
                    language.name
                );
                Ok(Some(validator))
            }
            _ => bail!("this package has {} output validators, and kata runs one", programs.len()),
        }
    }

    /// Reads a program, which may be a file or a folder, as a single source file. Its local headers
    /// are inlined, and the package's constants are filled in.
    pub fn program(&self, path: &Path) -> Result<Source> {
        let mut files = if path.is_dir() { entries(path)? } else { vec![path.to_owned()] };
        if let [inner] = &files[..]
            && inner.is_dir()
        {
            return self.program(inner);
        }
        let has_script = files.iter().any(|file| file.ends_with("build") || file.ends_with("run"));
        files.retain(|file| {
            Language::of_file(file).is_ok_and(|language| {
                !language.files.package_marker.iter().any(|marker| file.ends_with(marker))
            })
        });
        let main = match &files[..] {
            [main] => main,
            [] if has_script => bail!("it is started by a script of its own"),
            [] => bail!("it is in none of kata's languages"),
            _ => bail!("it is made of several files"),
        };
        let mut source = Source::of_solution(main)?;
        let shebang = source.text.lines().next().filter(|line| line.starts_with("#!"));
        for (interpreter, name) in &Language::of(&source)?.files.other_interpreters {
            ensure!(!shebang.is_some_and(|line| line.contains(interpreter)), "it is {name}");
        }
        source.text = self.with_constants(&with_headers(&source.text, main, &mut Vec::new())?);
        ensure!(
            source.text.len() as u64 <= MAX_SOURCE_BYTES,
            "with its headers it is larger than {} MiB",
            MAX_SOURCE_BYTES >> 20
        );
        Ok(source)
    }
}

/// Inlines each local header once, where it is first included.
fn with_headers(text: &str, file: &Path, seen: &mut Vec<PathBuf>) -> Result<String> {
    let mut whole = String::new();
    for line in text.split_inclusive('\n') {
        match INCLUDE
            .captures(line)
            .map(|name| file.with_file_name(&name[1]))
            .filter(|header| header.is_file())
        {
            Some(header) if seen.contains(&header) => {}
            Some(header) => {
                seen.push(header.clone());
                whole +=
                    &(with_headers(&Source::of_solution(&header)?.text, &header, seen)? + "\n");
            }
            None => whole += line,
        }
    }
    Ok(whole)
}
