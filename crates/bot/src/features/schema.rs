//! Groups of named features.

pub struct Field {
    pub name: &'static str,
    /// Its comment, which the manual shows. One without shares that of the field before it.
    pub description: &'static str,
    pub len: usize,
    /// It changes sign in a mirror.
    pub is_odd: bool,
}

pub(super) trait Group {
    const FIELDS: &[Field];
    const LEN: usize;

    fn write(&self, out: &mut Writer);
}

/// What is still to be filled of a row.
pub(super) struct Writer<'a>(pub &'a mut [f32]);

impl Writer<'_> {
    #[inline]
    pub fn put(&mut self, values: &impl Values) {
        let values = values.values();
        self.0.split_off_mut(..values.len()).expect("the row has room").copy_from_slice(values);
    }
}

pub(super) trait Values {
    fn values(&self) -> &[f32];
}

impl Values for f32 {
    fn values(&self) -> &[f32] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> Values for [f32; N] {
    fn values(&self) -> &[f32] {
        self
    }
}

/// Declares a [`Group`]: a struct whose fields are each marked `even` or `odd`.
macro_rules! group {
    (@is_odd even) => { false };
    (@is_odd odd) => { true };
    ($(#[$doc:meta])* $name:ident { $($(#[doc = $field_doc:literal])* $parity:ident $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Default)]
        #[repr(C)]
        pub(super) struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
        }

        impl super::Group for $name {
            const FIELDS: &[super::Field] = &[$(super::Field {
                name: stringify!($field),
                description: concat!($($field_doc),*),
                len: size_of::<$type>() / size_of::<f32>(),
                is_odd: group!(@is_odd $parity),
            }),*];
            const LEN: usize = size_of::<Self>() / size_of::<f32>();

            fn write(&self, out: &mut super::Writer) {
                $(out.put(&self.$field);)*
            }
        }
    };
}

pub(super) use group;
