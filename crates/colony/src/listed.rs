//! Enums that can be listed, named and saved.

/// An enum without fields. Saved files hold a variant's place, so add new variants at the end.
pub trait Listed: Copy + 'static {
    const ALL: &'static [Self];

    fn index(self) -> usize;

    fn name(self) -> &'static str;
}

/// Declares a [`Listed`] enum whose default is its first variant.
macro_rules! listed {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $text:expr,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            #[default]
            $($(#[$variant_doc])* $variant,)+
        }

        impl $crate::listed::Listed for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                [$($text),+][self as usize]
            }
        }
    };
}

pub(crate) use listed;

/// The variant called `name`.
pub fn named<T: Listed>(name: &str) -> Option<T> {
    T::ALL.iter().copied().find(|variant| variant.name() == name)
}

/// The names of all variants, in order.
pub fn names<T: Listed>() -> Vec<&'static str> {
    T::ALL.iter().map(|variant| variant.name()).collect()
}
