pub struct MapSize; pub struct Plan; pub fn generate(){}
