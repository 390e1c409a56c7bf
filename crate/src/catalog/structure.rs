use crate::names::named_enum;

named_enum! {
    /// How a structure sits on the housing grid: this decides its corners.
    Construct {
        Floor = "floor",
        FloorPoly = "floor_poly",
        Roof = "roof",
        RoofPoly = "roof_poly",
        Wall = "wall",
        Rampart = "rampart",
        Pillar = "pillar",
        Post = "post",
    }
}

named_enum! {
    /// A structure's look, solid parts and slots.
    Shape {
        Floor = "floor",
        Triangle = "triangle",
        Roof = "roof",
        Hole = "hole",
        Stairs = "stairs",
        Ramp = "ramp",
        Wall = "wall",
        Doorway = "doorway",
        Garage = "garage",
        Window = "window",
        RampWall = "ramp_wall",
        Rampart = "rampart",
        Pillar = "pillar",
        Post = "post",
    }
}

/// The place on the grid that a structure fills. It holds one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    /// A floor or a roof.
    Face,
    /// A pillar or a post.
    Corner,
    /// A wall or a rampart.
    Edge,
}

impl Construct {
    /// The place on the grid that it fills.
    pub fn cell(self) -> Cell {
        match self {
            Self::Floor | Self::FloorPoly | Self::Roof | Self::RoofPoly => Cell::Face,
            Self::Wall | Self::Rampart => Cell::Edge,
            Self::Pillar | Self::Post => Cell::Corner,
        }
    }

    /// Whether it stands on the ground, and so supports what is linked to it.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::FloorPoly)
    }

    /// Whether it has three corners.
    pub fn is_triangle(self) -> bool {
        matches!(self, Self::FloorPoly | Self::RoofPoly)
    }

    /// The shapes it can have, the plain one first.
    pub fn shapes(self) -> &'static [Shape] {
        match self {
            Self::Floor => &[Shape::Floor],
            Self::FloorPoly => &[Shape::Triangle],
            Self::Roof => &[Shape::Roof, Shape::Hole, Shape::Stairs, Shape::Ramp],
            Self::RoofPoly => &[Shape::Triangle, Shape::Hole],
            Self::Wall => &[Shape::Wall, Shape::Doorway, Shape::Garage, Shape::Window, Shape::RampWall],
            Self::Rampart => &[Shape::Rampart],
            Self::Pillar => &[Shape::Pillar],
            Self::Post => &[Shape::Post],
        }
    }
}
